footfall_library(footfall_transport FAST PUBLIC expected PRIVATE PkgConfig::sodium)
