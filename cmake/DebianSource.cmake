# Obtains a library's source from Debian's archive, and checks its hash.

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

# Where this machine's own Debian or Ubuntu mirrors may have a file of Debian's pool.
function(footfall_mirror_urls result pool_path)
  execute_process(COMMAND apt-get update --print-uris OUTPUT_VARIABLE uris ERROR_QUIET)
  string(REGEX MATCHALL "[^']+/dists/(bookworm|trixie|oldstable|stable|noble)/InRelease"
         releases "${uris}")
  # Ubuntu has the same files, but keeps most of them in its universe.
  string(REGEX REPLACE "^main/" "universe/" universe_path "${pool_path}")
  set(urls "")
  foreach(release IN LISTS releases)
    string(REGEX REPLACE "/dists/.*" "/pool" pool "${release}")
    if(release MATCHES "/noble/")
      list(APPEND urls "${pool}/${universe_path}")
    endif()
    list(APPEND urls "${pool}/${pool_path}")
  endforeach()
  list(REMOVE_DUPLICATES urls)
  set(${result} "${urls}" PARENT_SCOPE)
endfunction()

# Makes <archive> if a mirror has the file. Asking a pool directly needs neither root nor deb-src
# entries, and apt's own downloader honours the machine's proxy settings.
function(footfall_download_from_pool archive pool_path sha256)
  file(MAKE_DIRECTORY "${FOOTFALL_SOURCE_CACHE}")
  footfall_mirror_urls(urls "${pool_path}")
  foreach(url IN LISTS urls)
    execute_process(
      COMMAND /usr/lib/apt/apt-helper -o APT::Sandbox::User=root -o Acquire::Retries=3
              download-file "${url}" "${archive}.part" "SHA256:${sha256}"
      RESULT_VARIABLE failed OUTPUT_QUIET)
    if(NOT failed)
      file(RENAME "${archive}.part" "${archive}")
      return()
    endif()
  endforeach()
  file(DOWNLOAD "https://deb.debian.org/debian/pool/${pool_path}" "${archive}.part"
       TLS_VERIFY ON INACTIVITY_TIMEOUT 30 STATUS status)
  if(status MATCHES "^0;")
    file(RENAME "${archive}.part" "${archive}")
  endif()
endfunction()

# footfall_debian_source(<result> <path in the pool> <sha256> <pattern>...)
# Leaves <result> empty if no mirror has the file.
function(footfall_debian_source result pool_path sha256)
  set(${result} "" PARENT_SCOPE)
  cmake_path(GET pool_path FILENAME name)
  set(archive "${FOOTFALL_SOURCE_CACHE}/${name}")
  if(NOT EXISTS "${archive}")
    message(STATUS "Downloading ${name}")
    footfall_download_from_pool("${archive}" "${pool_path}" "${sha256}")
  endif()
  if(NOT EXISTS "${archive}")
    return()
  endif()
  file(SHA256 "${archive}" found)
  if(NOT found STREQUAL sha256)
    message(FATAL_ERROR "${archive} has the SHA-256 ${found}, not ${sha256}. "
                        "Delete it, and it will be downloaded again.")
  endif()
  footfall_unpack(top "${archive}" ${ARGN})
  set(${result} "${top}" PARENT_SCOPE)
endfunction()
