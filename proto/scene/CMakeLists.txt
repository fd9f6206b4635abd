footfall_library(footfall_scene PUBLIC footfall_state
  PRIVATE footfall_schema xxhash PkgConfig::zstd)
# Otherwise FlexBuffers needs a compiled library, to parse text as numbers, which is never asked of it.
target_compile_definitions(footfall_scene PRIVATE FLATBUFFERS_LOCALE_INDEPENDENT=0)
