footfall_library(footfall_props FAST FOLDERS ../legacy/props
  PUBLIC footfall_collision PRIVATE bullet)
