# The target `footfall_page`: the page's files as C++, or none where they cannot be bundled.

set(FOOTFALL_VIEWER AUTO CACHE STRING "ON, OFF, or AUTO to build the viewer where Node can")

# Installs the bundler and three.js in the build folder. Leaves <problem> empty if they are there.
function(footfall_install_page_packages problem)
  set(${problem} "" PARENT_SCOPE)
  file(SHA256 "${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json" lock_hash)
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/node_modules/.${lock_hash}")
  if(EXISTS "${stamp}")
    return()
  endif()
  message(STATUS "Installing the viewer's packages with npm")
  file(COPY package.json package-lock.json DESTINATION "${CMAKE_CURRENT_BINARY_DIR}")
  execute_process(
    COMMAND "${FOOTFALL_NPM}" ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund
            --fetch-retries=1 --fetch-retry-mintimeout=1000 --fetch-timeout=30000
    WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" TIMEOUT 300
    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE output)
  if(failed)
    set(${problem} "npm ci failed:\n${output}" PARENT_SCOPE)
  else()
    file(TOUCH "${stamp}")
  endif()
endfunction()

# A program that was not found is looked for again in each configuration.
find_program(FOOTFALL_NODE NAMES node nodejs)
find_program(FOOTFALL_NPM npm)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS package-lock.json)
if(FOOTFALL_NODE)
  execute_process(COMMAND "${FOOTFALL_NODE}" -p process.versions.node OUTPUT_VARIABLE node_version)
endif()

if(NOT FOOTFALL_VIEWER)
  set(problem "FOOTFALL_VIEWER is OFF")
elseif(NOT FOOTFALL_NPM OR "${node_version}" VERSION_LESS 18)
  set(problem "it needs Node.js 18 or later, and npm")
else()
  footfall_install_page_packages(problem)
endif()

set(FOOTFALL_HAS_VIEWER OFF CACHE INTERNAL "")
if(NOT problem)
  set(FOOTFALL_HAS_VIEWER ON CACHE INTERNAL "")
  file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/*)
  add_custom_command(OUTPUT page.cpp
    COMMAND "${CMAKE_COMMAND}" -E env "NODE_PATH=${CMAKE_CURRENT_BINARY_DIR}/node_modules"
            "${FOOTFALL_NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs" page.cpp
    DEPENDS ${page_sources} bundle.mjs package-lock.json
    COMMENT "Bundling the viewer's page" VERBATIM)
  add_library(footfall_page STATIC "${CMAKE_CURRENT_BINARY_DIR}/page.cpp")
elseif(FOOTFALL_VIEWER AND NOT FOOTFALL_VIEWER STREQUAL "AUTO")
  message(FATAL_ERROR "The viewer cannot be built: ${problem}")
else()
  message(STATUS "Leaving out the viewer: ${problem}")
  add_library(footfall_page STATIC absent.cpp)
endif()
target_include_directories(footfall_page PUBLIC "${PROJECT_SOURCE_DIR}")
