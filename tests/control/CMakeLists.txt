# The check against docs/openapi.yaml needs Debian's libraries, and so Debian's Python.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)

function(footfall_control_test name script)
  add_test(NAME "control: ${name}"
    COMMAND "${SYSTEM_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  set_tests_properties("control: ${name}" PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77
    ENVIRONMENT "FOOTFALL=$<TARGET_FILE:footfall>")
endfunction()

footfall_control_test("the routes do as the OpenAPI file says" routes_test.py)
footfall_control_test("kill -9 loses no session and no result" crash_test.py)
footfall_control_test("a reload reaches the sessions of a backend" reload_test.py)
footfall_control_test("the example backends run their matches" backends_test.py)
