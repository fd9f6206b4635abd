# The language, and the flags that make every platform compute the same bits.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug" FORCE)
endif()

# A fused multiply-add rounds once where the source rounds twice, and only some processors have one.
add_compile_options(-ffp-contract=off -fno-fast-math -fno-math-errno)
add_compile_options(-ffunction-sections -fdata-sections "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
add_link_options(-Wl,--gc-sections)

# Assertions stay on in every build. A folder whose speed matters asks for more with FAST.
set(CMAKE_CXX_FLAGS_RELEASE "-O1")

set(FOOTFALL_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                      -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 raises these inside its own standard library (GCC bugs 105329, 80635 and 109442).
  list(APPEND FOOTFALL_WARNINGS -Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overflow
                                -Wno-psabi)
  # Later versions guess that any span or reference that a call returns points into its temporaries.
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    list(APPEND FOOTFALL_WARNINGS -Wno-dangling-reference)
  endif()
else()
  # Clang 19 raises this inside libstdc++ 12's stable_sort; GCC still checks our own code for it.
  list(APPEND FOOTFALL_WARNINGS -Wno-deprecated-declarations)
endif()
if(FOOTFALL_WERROR)
  list(APPEND FOOTFALL_WARNINGS -Werror)
endif()
