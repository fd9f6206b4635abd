# footfall_commands(<target> <name>...) adds commands to the program. For each name, the target
# defines `cli::Command footfall::<name>_command()`.
function(footfall_commands target)
  set_property(GLOBAL APPEND PROPERTY FOOTFALL_COMMAND_TARGETS ${target})
  set_property(GLOBAL APPEND PROPERTY FOOTFALL_COMMANDS ${ARGN})
endfunction()

footfall_add_folders()

get_property(command_targets GLOBAL PROPERTY FOOTFALL_COMMAND_TARGETS)
get_property(commands GLOBAL PROPERTY FOOTFALL_COMMANDS)
list(SORT commands)
list(TRANSFORM commands REPLACE ".+" "cli::Command \\0_command()" OUTPUT_VARIABLE declarations)
list(TRANSFORM commands APPEND "_command()" OUTPUT_VARIABLE calls)
list(JOIN declarations ";\n" declarations)
list(JOIN calls ", " calls)
configure_file(commands.hpp.in generated/commands.hpp @ONLY)

add_executable(footfall main.cpp)
footfall_configure(footfall)
target_include_directories(footfall SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(footfall PRIVATE footfall_parser ${command_targets})
set_target_properties(footfall PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
