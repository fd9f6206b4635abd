add_subdirectory(vm)
