# The target PkgConfig::sodium: the system's library, or for another platform its source.

if(NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
  footfall_embed(sodium sodium_init)
  return()
endif()

include(DebianSource)
set(SODIUM_SOURCE_DIR "$ENV{SODIUM_SOURCE_DIR}"
    CACHE PATH "libsodium 1.0.18's source; downloaded if empty")
set(sodium_root "${SODIUM_SOURCE_DIR}")
if(NOT sodium_root)
  footfall_debian_source(sodium_root main/libs/libsodium/libsodium_1.0.18.orig.tar.gz
    d59323c6b712a1519a5daf710b68f5e7fde57040845ffec53850911f10a5d4f4
    "*/src/*" "*/builds/msvc/version.h" "*/LICENSE")
endif()
if(NOT sodium_root)
  message(FATAL_ERROR "libsodium's source could not be obtained; set SODIUM_SOURCE_DIR.")
endif()

# Its configure script needs autotools. These definitions choose its portable C for a 64-bit,
# little-endian machine, which is ample for one client's traffic.
file(GLOB_RECURSE sodium_sources "${sodium_root}/src/libsodium/*.c")
set(sodium_headers "${sodium_root}/src/libsodium/include")
set(sodium_generated "${PROJECT_BINARY_DIR}/sodium")
file(COPY "${sodium_root}/builds/msvc/version.h" DESTINATION "${sodium_generated}/sodium")
add_library(sodium STATIC ${sodium_sources})
target_include_directories(sodium SYSTEM
  PUBLIC "${sodium_headers}" "${sodium_headers}/sodium" "${sodium_generated}"
  PRIVATE "${sodium_generated}/sodium")
target_compile_definitions(sodium PUBLIC SODIUM_STATIC
  PRIVATE CONFIGURED NATIVE_LITTLE_ENDIAN HAVE_TI_MODE HAVE_INLINE_ASM
          "$<$<NOT:$<BOOL:${WIN32}>>:_GNU_SOURCE;HAVE_PTHREAD;HAVE_WEAK_SYMBOLS;HAVE_EXPLICIT_BZERO>")
target_compile_options(sodium PRIVATE -w -O1 -fno-strict-aliasing -fno-strict-overflow)
set_target_properties(sodium PROPERTIES UNITY_BUILD OFF)
add_library(PkgConfig::sodium ALIAS sodium)
