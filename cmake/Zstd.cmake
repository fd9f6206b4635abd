# The target PkgConfig::zstd: the system's library, or for another platform its source.

if(NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
  footfall_embed(zstd ZSTD_decompress)
  return()
endif()

include(DebianSource)
set(ZSTD_SOURCE_DIR "$ENV{ZSTD_SOURCE_DIR}" CACHE PATH "zstd's source; downloaded if empty")
set(zstd_root "${ZSTD_SOURCE_DIR}")
if(NOT zstd_root)
  footfall_debian_source(zstd_root main/libz/libzstd/libzstd_1.5.4+dfsg2.orig.tar.xz
    8cf4bbb65e77ec348d052c8d6230eba66d435bddf64c8b5be2fcb16880c19953 "*/lib/*" "*/LICENSE")
endif()
if(NOT zstd_root)
  message(FATAL_ERROR "zstd's source could not be obtained; set ZSTD_SOURCE_DIR.")
endif()

file(GLOB zstd_sources "${zstd_root}/lib/common/*.c" "${zstd_root}/lib/compress/*.c"
                       "${zstd_root}/lib/decompress/*.c")
add_library(zstd STATIC ${zstd_sources})
target_include_directories(zstd SYSTEM PUBLIC "${zstd_root}/lib")
# A library that links this one must not export its functions. Without forced inlining it compiles
# many times faster.
target_compile_definitions(zstd PUBLIC ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE=
                                PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_TRACE=0 DYNAMIC_BMI2=0)
target_compile_options(zstd PRIVATE -w -O1)
set_target_properties(zstd PROPERTIES UNITY_BUILD OFF)
add_library(PkgConfig::zstd ALIAS zstd)
