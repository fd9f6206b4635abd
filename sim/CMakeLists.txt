add_subdirectory(math)
add_subdirectory(state)
add_subdirectory(collision)
add_subdirectory(playground)

footfall_library(footfall_sim FAST FOLDERS moves combat ik PUBLIC footfall_collision)
