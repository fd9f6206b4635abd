footfall_library(footfall_scenario
  PUBLIC footfall_behavior footfall_level footfall_tuning footfall_report
  PRIVATE footfall_toml)
