find_package(CLI11 REQUIRED)

footfall_library(footfall_parser PUBLIC footfall_cli PRIVATE footfall_toml CLI11::CLI11)
# It runs once, and optimising CLI11 would take longer than any other file of the build.
target_compile_options(footfall_parser PRIVATE -O0)
