footfall_library(footfall_cli PUBLIC footfall_io nlohmann_json::nlohmann_json PRIVATE spdlog::spdlog)

add_subdirectory(parser)
