footfall_library(footfall_io PUBLIC expected fmt::fmt PRIVATE footfall_text)

add_subdirectory(toml)
