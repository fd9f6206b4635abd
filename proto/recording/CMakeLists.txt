footfall_library(footfall_recording FAST PUBLIC footfall_sim PRIVATE footfall_scene footfall_schema)
set_source_files_properties(header.cpp PROPERTIES
  COMPILE_DEFINITIONS "FOOTFALL_VERSION=\"${PROJECT_VERSION}\"")
