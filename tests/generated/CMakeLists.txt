add_test(NAME "generated: the copies of the simulation's lists are current"
         COMMAND generator "${PROJECT_SOURCE_DIR}" --check)
add_test(NAME "generated: a copy that has been edited is found, and mended"
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/stale.sh" "$<TARGET_FILE:generator>"
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
