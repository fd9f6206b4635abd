# A target of its own, so that the commands that only connect need not link the server.
add_library(footfall_key_file INTERFACE)
target_link_libraries(footfall_key_file INTERFACE footfall_io footfall_transport)
