# A target of its own, so that the commands that only connect need not link the server.
add_library(footfall_key_file INTERFACE)
target_link_libraries(footfall_key_file INTERFACE footfall_io footfall_transport)

footfall_library(footfall_serve
  PRIVATE footfall_cli footfall_host footfall_http footfall_key_file footfall_level footfall_socket
          footfall_tuning)
footfall_commands(footfall_serve serve keygen token health)
