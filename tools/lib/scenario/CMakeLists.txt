footfall_library(footfall_scenario FOLDERS shrink
  PUBLIC footfall_behavior footfall_game footfall_report
  PRIVATE footfall_explore footfall_toml)
