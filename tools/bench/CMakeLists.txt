add_subdirectory(race)

footfall_library(footfall_bench
  PRIVATE footfall_race footfall_level footfall_plot footfall_cli footfall_host footfall_client
          footfall_socket footfall_behavior footfall_playground footfall_report asio)
footfall_commands(footfall_bench bench)
