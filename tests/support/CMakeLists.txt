footfall_library(footfall_test_support PUBLIC footfall_sim doctest::doctest)
target_compile_definitions(footfall_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_compile_definitions(footfall_test_support PRIVATE
  "FOOTFALL_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"" "FOOTFALL_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
