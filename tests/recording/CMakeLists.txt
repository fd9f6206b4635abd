find_library(flatbuffers_parser flatbuffers REQUIRED)
footfall_test(recording_test footfall_archive footfall_scene footfall_schema footfall_behavior
  footfall_playground xxhash "${flatbuffers_parser}" FOLDERS ../archive ../compatibility ../golden)

# The check on libm must be able to fail.
add_library(calls_libm STATIC ../golden/verifier/calls_libm.cpp)
add_test(NAME "recording_test: a call of sinf would fail the build"
  COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DLIBRARIES=$<TARGET_FILE:calls_libm>"
          -P "${PROJECT_SOURCE_DIR}/cmake/CheckLibm.cmake")
set_tests_properties("recording_test: a call of sinf would fail the build" PROPERTIES
  PASS_REGULAR_EXPRESSION "The simulation calls sinf, whose")
