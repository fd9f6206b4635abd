# Jolt is a baseline only where the build is shown it, as with -DJolt_ROOT=DIR. The program then
# needs that library, and the instructions that it was built for.
find_package(Jolt CONFIG QUIET NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH)
if(NOT Jolt_FOUND)
  add_library(footfall_jolt STATIC no_jolt.cpp)
else()
  message(STATUS "The benchmark will include Jolt, from ${Jolt_DIR}")
  # The package picks its definitions by our build type, but they must be those of its own.
  get_target_property(built_as Jolt::Jolt IMPORTED_CONFIGURATIONS)
  list(GET built_as 0 built_as)
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  string(TOUPPER "${definitions}" definitions)
  string(REGEX REPLACE "\\$<CONFIG:([A-Z]+,)*${built_as}(,[A-Z]+)*>" "1" definitions "${definitions}")
  string(REGEX REPLACE "\\$<CONFIG:[A-Z,]+>" "0" definitions "${definitions}")
  set_property(TARGET Jolt::Jolt PROPERTY INTERFACE_COMPILE_DEFINITIONS "${definitions}")

  add_library(footfall_jolt STATIC jolt_contender.cpp)
  target_link_libraries(footfall_jolt PRIVATE Jolt::Jolt)
  target_compile_options(footfall_jolt PRIVATE -O3 -fno-rtti)
endif()
footfall_configure(footfall_jolt)
target_link_libraries(footfall_jolt PUBLIC footfall_race)
