# Libraries that several layers share. One that a single folder needs is found in that folder.

# footfall_header_library(<target> <header>) is a library that needs no linking.
function(footfall_header_library target header)
  find_path(${target}_INCLUDE_DIR "${header}" PATHS /usr/include REQUIRED
            NO_CMAKE_FIND_ROOT_PATH)
  add_library(${target} INTERFACE)
  set(folder "${${target}_INCLUDE_DIR}")
  if(CMAKE_CROSSCOMPILING)
    # Another platform's compiler must not see the rest of this machine's headers.
    string(REGEX MATCH "^[^/]+" top "${header}")
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
    file(CREATE_LINK "${folder}/${top}" "${PROJECT_BINARY_DIR}/include/${top}" SYMBOLIC)
    set(folder "${PROJECT_BINARY_DIR}/include")
  endif()
  target_include_directories(${target} SYSTEM INTERFACE "${folder}")
endfunction()

footfall_header_library(expected tl/expected.hpp)
footfall_header_library(xxhash xxhash.h)
target_compile_definitions(xxhash INTERFACE XXH_INLINE_ALL)

find_package(PkgConfig REQUIRED)
include(Zstd)
if(FOOTFALL_PARTS STREQUAL "verifier")
  return()
endif()

include(Sodium)
if(FOOTFALL_PARTS STREQUAL "client")
  return()
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
