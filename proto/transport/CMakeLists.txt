footfall_library(footfall_transport FAST PUBLIC expected PRIVATE footfall_text PkgConfig::sodium)
