footfall_header_library(boost_utf boost/locale/utf.hpp)

footfall_library(footfall_io PUBLIC expected fmt::fmt PRIVATE boost_utf)

add_subdirectory(toml)
