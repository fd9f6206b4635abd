footfall_library(footfall_socket PUBLIC footfall_transport PRIVATE $<$<BOOL:${WIN32}>:ws2_32>)
