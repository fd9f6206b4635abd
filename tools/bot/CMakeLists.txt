add_subdirectory(behavior)
