footfall_test(level_test footfall_level footfall_nav footfall_plot footfall_scene footfall_test_process
              PkgConfig::sodium "${draco_LIBRARY}" "${meshoptimizer_LIBRARY}")
