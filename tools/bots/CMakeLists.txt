add_subdirectory(behavior)

footfall_library(footfall_bot
  PUBLIC footfall_behavior footfall_client footfall_socket footfall_cli footfall_archive
         footfall_report)
