# The target `footfall_schema`: C++ for each schema here, as "proto/schema/<name>_generated.h".

find_program(FLATC flatc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
footfall_header_library(flatbuffers flatbuffers/flatbuffers.h)

set(root "${PROJECT_BINARY_DIR}/generated")
file(GLOB schemas CONFIGURE_DEPENDS "*.fbs")
set(headers "")
foreach(schema IN LISTS schemas)
  cmake_path(GET schema STEM name)
  list(APPEND headers "${root}/proto/schema/${name}_generated.h")
endforeach()

add_custom_command(OUTPUT ${headers}
  COMMAND "${FLATC}" --cpp --cpp-std c++17 --scoped-enums -o "${root}/proto/schema" ${schemas}
  DEPENDS ${schemas}
  COMMENT "Generating code from the FlatBuffers schemas")

add_library(footfall_schema INTERFACE ${headers})
target_include_directories(footfall_schema SYSTEM INTERFACE "$<BUILD_INTERFACE:${root}>")
target_link_libraries(footfall_schema INTERFACE flatbuffers)
