add_test(NAME "agones: the server lives out a GameServer's life against a stand-in sidecar"
         COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/lifecycle.py" "$<TARGET_FILE:footfall>")
