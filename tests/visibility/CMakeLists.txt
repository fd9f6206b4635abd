footfall_test(visibility_test footfall_visibility footfall_test_network footfall_level fmt::fmt)
target_sources(visibility_test PRIVATE ../sim/yard/pieces.cpp)
