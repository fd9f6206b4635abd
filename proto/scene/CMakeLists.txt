footfall_library(footfall_scene PUBLIC footfall_state
  PRIVATE footfall_schema xxhash PkgConfig::zstd)
