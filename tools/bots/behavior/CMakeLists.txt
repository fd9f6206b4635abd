footfall_library(footfall_behavior FAST PUBLIC footfall_nav)

# A scenario with bots is exact, so they keep to the simulation's arithmetic.
add_custom_command(TARGET footfall_behavior POST_BUILD
  COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DLIBRARIES=$<TARGET_FILE:footfall_behavior>"
          -P "${PROJECT_SOURCE_DIR}/cmake/CheckLibm.cmake" VERBATIM)
