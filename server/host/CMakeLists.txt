find_package(prometheus-cpp REQUIRED)

footfall_library(footfall_host
  FOLDERS ../control
  PUBLIC footfall_hub
  PRIVATE footfall_archive footfall_scene footfall_http asio nlohmann_json::nlohmann_json prometheus-cpp::core
          spdlog::spdlog PkgConfig::sodium)
