# footfall_capi is the code, which the viewer links too; footfall_shared and footfall_static are
# libfootfall as it is installed.

footfall_library(footfall_capi PUBLIC footfall_client
  PRIVATE footfall_playground footfall_scene footfall_socket)
target_compile_definitions(footfall_capi PRIVATE FOOTFALL_BUILDING)

add_subdirectory(package)
