footfall_header_library(boost_utf boost/locale/utf.hpp)

footfall_library(footfall_text PRIVATE boost_utf)
