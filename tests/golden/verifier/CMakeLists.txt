add_executable(verifier verifier.cpp)
footfall_configure(verifier)
target_link_libraries(verifier PRIVATE footfall_recording)
add_dependencies(verifier check_libm)

add_library(footfall_toy_host STATIC toy_host.cpp)
footfall_configure(footfall_toy_host)
target_link_libraries(footfall_toy_host PUBLIC footfall_lua)
