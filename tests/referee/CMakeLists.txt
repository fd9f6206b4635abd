footfall_test(referee_test footfall_behavior footfall_level bullet fmt::fmt)
target_sources(referee_test PRIVATE ../sim/yard/pens.cpp)
# It looks at millions of capsules.
set_source_files_properties(referee.cpp PROPERTIES COMPILE_OPTIONS -O1)
