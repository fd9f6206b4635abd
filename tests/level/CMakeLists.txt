footfall_test(level_test footfall_level footfall_plot PkgConfig::sodium PkgConfig::draco
              "${meshoptimizer_LIBRARY}")

add_subdirectory(command)
