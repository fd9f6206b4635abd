pkg_check_modules(draco REQUIRED IMPORTED_TARGET GLOBAL draco)
find_library(meshoptimizer_LIBRARY meshoptimizer REQUIRED)

footfall_library(footfall_level FOLDERS gltf
  PUBLIC footfall_sim footfall_playground footfall_cli
  PRIVATE footfall_scene xxhash PkgConfig::draco PkgConfig::sodium "${meshoptimizer_LIBRARY}")
# These two parse large libraries' headers, which the rest can then do without.
set_source_files_properties(gltf/compression.cpp gltf/value.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(command)
