# How a folder becomes a target. A folder's sources are all the .cpp files in it.

# Adds each folder below the current one that has a CMakeLists.txt.
function(footfall_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS "*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

# Gives a target the project's include root and warnings. Its sources compile as one unit, because
# parsing the libraries' headers again for each file would take most of the build's time.
function(footfall_configure target)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  target_compile_options(${target} PRIVATE ${FOOTFALL_WARNINGS})
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()

# footfall_library(<target> [FAST] [FOLDERS <folder>...] [PUBLIC <library>...] [PRIVATE <library>...])
# FAST marks code that runs in every tick: a release build optimises it fully.
function(footfall_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "FAST" "" "FOLDERS;PUBLIC;PRIVATE")
  list(TRANSFORM arg_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS "*.cpp" ${arg_FOLDERS})
  add_library(${target} STATIC ${sources})
  footfall_configure(${target})
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(arg_FAST)
    target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:-O3>" "$<$<CONFIG:Sanitize>:-O1>")
  endif()
endfunction()

# footfall_test(<target> <library>... [FOLDERS <folder>...])
# Makes a doctest program, and gives CTest each of its cases.
function(footfall_test target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS")
  list(TRANSFORM arg_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS "*.cpp" ${arg_FOLDERS})
  add_executable(${target} ${sources})
  footfall_configure(${target})
  target_link_libraries(${target} PRIVATE footfall_test_support ${arg_UNPARSED_ARGUMENTS})
  # Optimising a test's own code costs more time than it saves.
  target_compile_options(${target} PRIVATE -O0)
  doctest_discover_tests(${target} TEST_PREFIX "${target}: "
    PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()
