# The tests themselves are TypeScript, in tools/viewer/web/test.

function(footfall_page_test name script)
  add_test(NAME "viewer: ${name}" COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run.sh" ${script}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/tools/viewer/web")
  set_tests_properties("viewer: ${name}" PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77
    RESOURCE_LOCK node_modules ENVIRONMENT "FOOTFALL=$<TARGET_FILE:footfall>")
endfunction()

# Once is enough: without a GPU, Chromium is slow.
if(FOOTFALL_HAS_VIEWER AND NOT FOOTFALL_SANITIZE)
  footfall_page_test("the solver, the poses and the camera" test)
  footfall_page_test("playing, watching and replaying in Chromium" test:browser)
endif()
