add_subdirectory(web)
add_subdirectory(http)

footfall_library(footfall_viewer FOLDERS relay PUBLIC footfall_recording footfall_transport
  PRIVATE footfall_capi footfall_cli footfall_io footfall_scene footfall_web_server fmt::fmt
          nlohmann_json::nlohmann_json)

add_subdirectory(command)
