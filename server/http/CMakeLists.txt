footfall_header_library(asio boost/asio.hpp)
target_compile_definitions(asio INTERFACE BOOST_ASIO_NO_DEPRECATED BOOST_ASIO_DISABLE_CO_AWAIT
                                          BOOST_BEAST_USE_STD_STRING_VIEW)
target_link_libraries(asio INTERFACE Threads::Threads)

footfall_library(footfall_http PUBLIC footfall_transport PRIVATE asio)
