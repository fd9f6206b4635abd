footfall_header_library(asio boost/asio.hpp)
target_compile_definitions(asio INTERFACE BOOST_ASIO_NO_DEPRECATED BOOST_ASIO_DISABLE_CO_AWAIT)
# From Boost 1.81, Beast's views convert to the standard's, and this macro only brings a warning.
file(STRINGS "${asio_INCLUDE_DIR}/boost/version.hpp" boost_version REGEX "define BOOST_VERSION")
string(REGEX MATCH "[0-9]+" boost_version "${boost_version}")
if(boost_version LESS 108100)
  target_compile_definitions(asio INTERFACE BOOST_BEAST_USE_STD_STRING_VIEW)
endif()
target_link_libraries(asio INTERFACE Threads::Threads)

footfall_library(footfall_http PUBLIC footfall_transport PRIVATE asio)
