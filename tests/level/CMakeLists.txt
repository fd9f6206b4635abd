footfall_test(level_test footfall_level footfall_plot footfall_scene footfall_test_process
              PkgConfig::sodium PkgConfig::draco "${meshoptimizer_LIBRARY}")
