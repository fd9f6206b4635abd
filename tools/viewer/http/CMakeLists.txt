# A target of its own, because Beast is slow to compile.
footfall_library(footfall_web_server PUBLIC footfall_transport footfall_page PRIVATE asio)
