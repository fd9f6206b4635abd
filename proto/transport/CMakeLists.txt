footfall_library(footfall_transport FAST PUBLIC expected footfall_state
  PRIVATE footfall_scene footfall_text PkgConfig::sodium)
