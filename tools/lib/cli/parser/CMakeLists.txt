footfall_library(footfall_parser PUBLIC footfall_cli PRIVATE footfall_toml)
# It runs once, so optimising it would only slow the build.
target_compile_options(footfall_parser PRIVATE -O0)
