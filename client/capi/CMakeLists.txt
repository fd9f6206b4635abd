# The code of the C API, which the viewer links too. package/ makes libfootfall of it.

footfall_library(footfall_capi PUBLIC footfall_client footfall_pilot
  PRIVATE footfall_playground footfall_scene footfall_socket)
target_compile_definitions(footfall_capi PRIVATE FOOTFALL_BUILDING)
