footfall_library(footfall_link FAST PUBLIC footfall_snapshot
  PRIVATE footfall_scene footfall_schema footfall_text)
# As in proto/scene: FlexBuffers then needs no compiled library.
target_compile_definitions(footfall_link PRIVATE FLATBUFFERS_LOCALE_INDEPENDENT=0)
