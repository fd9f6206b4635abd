# The presets sanitize, tsan and fuzz set these.

set(FOOTFALL_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them: address,undefined")
option(FOOTFALL_FUZZ "Build the targets of tests/fuzz with libFuzzer; needs Clang" OFF)

if(FOOTFALL_SANITIZE)
  add_compile_options(-fsanitize=${FOOTFALL_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${FOOTFALL_SANITIZE})
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

if(FOOTFALL_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
