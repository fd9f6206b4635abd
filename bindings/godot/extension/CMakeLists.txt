# The Godot addon's GDExtension: the C API and all that it needs, in one library. FOOTFALL_GODOT
# names the Godot that writes the interface's header.

set(interface "${CMAKE_CURRENT_BINARY_DIR}/gdextension_interface.h")
add_custom_command(OUTPUT "${interface}"
  COMMAND "${FOOTFALL_GODOT}" --headless --quiet --dump-gdextension-interface
  COMMENT "Asking Godot for its extension interface" VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
add_library(footfall_godot SHARED ${sources} "${interface}")
footfall_configure(footfall_godot)
target_include_directories(footfall_godot SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(footfall_godot PRIVATE FOOTFALL_BUILDING)
target_link_libraries(footfall_godot PRIVATE footfall_capi)
footfall_self_contained(footfall_godot "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(footfall_godot PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
