# Obtains a library's source from the Debian mirror that this machine already uses.

set(FOOTFALL_SOURCE_CACHE "${PROJECT_SOURCE_DIR}/build/sources"
    CACHE PATH "Where downloaded sources are kept")

# Unpacks the parts of an archive that match the patterns, and names its top folder in <result>.
function(footfall_unpack result archive)
  set(folder "${archive}.d")
  if(NOT EXISTS "${folder}")
    file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${folder}.part" PATTERNS ${ARGN})
    file(RENAME "${folder}.part" "${folder}")
  endif()
  file(GLOB top "${folder}/*")
  set(${result} "${top}" PARENT_SCOPE)
endfunction()

# footfall_debian_source(<result> <path in the pool> <sha256> <pattern>...)
# Leaves <result> empty if no mirror has the file. Asking the pool directly needs neither root nor
# deb-src entries; apt's own downloader honours the machine's proxy settings.
function(footfall_debian_source result pool_path sha256)
  set(${result} "" PARENT_SCOPE)
  cmake_path(GET pool_path FILENAME name)
  set(archive "${FOOTFALL_SOURCE_CACHE}/${name}")
  if(NOT EXISTS "${archive}" AND EXISTS /usr/lib/apt/apt-helper)
    file(MAKE_DIRECTORY "${FOOTFALL_SOURCE_CACHE}")
    execute_process(COMMAND apt-get update --print-uris OUTPUT_VARIABLE uris ERROR_QUIET)
    string(REGEX MATCHALL "[^']+/dists/(bookworm|oldstable|stable)/InRelease" mirrors "${uris}")
    list(TRANSFORM mirrors REPLACE "/dists/.*" "")
    list(REMOVE_DUPLICATES mirrors)
    foreach(mirror IN LISTS mirrors)
      message(STATUS "Downloading ${name}")
      execute_process(
        COMMAND /usr/lib/apt/apt-helper -o APT::Sandbox::User=root -o Acquire::Retries=3
                download-file "${mirror}/pool/${pool_path}" "${archive}.part" "SHA256:${sha256}"
        RESULT_VARIABLE failed OUTPUT_QUIET)
      if(NOT failed)
        file(RENAME "${archive}.part" "${archive}")
        break()
      endif()
    endforeach()
  endif()
  if(EXISTS "${archive}")
    footfall_unpack(top "${archive}" ${ARGN})
    set(${result} "${top}" PARENT_SCOPE)
  endif()
endfunction()
