footfall_library(footfall_io PUBLIC expected fmt::fmt)

add_subdirectory(toml)
