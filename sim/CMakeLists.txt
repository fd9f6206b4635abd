add_subdirectory(math)
add_subdirectory(state)
add_subdirectory(collision)

footfall_library(footfall_sim FAST FOLDERS moves combat ik PUBLIC footfall_collision)
