# Debian has these only as shared libraries, and with no pkg-config or CMake files.
find_library(recast_LIBRARY Recast REQUIRED)
find_library(detour_LIBRARY Detour REQUIRED)
find_library(detour_crowd_LIBRARY DetourCrowd REQUIRED)

footfall_library(footfall_nav FAST FOLDERS bake follow
  PUBLIC footfall_pilot
  PRIVATE Threads::Threads "${recast_LIBRARY}" "${detour_crowd_LIBRARY}" "${detour_LIBRARY}")
