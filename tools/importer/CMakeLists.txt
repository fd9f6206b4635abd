# Debian 13's draco.pc names folders that do not exist.
find_library(draco_LIBRARY draco REQUIRED)
find_library(meshoptimizer_LIBRARY meshoptimizer REQUIRED)

footfall_library(footfall_importer FOLDERS gltf spawns
  PUBLIC footfall_sim footfall_playground footfall_io
  PRIVATE footfall_scene nlohmann_json::nlohmann_json xxhash
          PkgConfig::sodium "${draco_LIBRARY}" "${meshoptimizer_LIBRARY}")
# These two parse large libraries' headers, which the rest can then do without.
set_source_files_properties(gltf/compression.cpp gltf/value.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
