add_executable(verifier verifier.cpp)
footfall_configure(verifier)
target_link_libraries(verifier PRIVATE footfall_recording)
add_dependencies(verifier check_libm)
