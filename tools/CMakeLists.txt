# footfall_command(<name> <library>...) makes the current folder a command of the program. One of
# its sources defines `cli::Command footfall::commands::<name>_command()`.
function(footfall_command name)
  footfall_library(footfall_${name}_command PRIVATE footfall_cli ${ARGN})
  set_property(GLOBAL APPEND PROPERTY FOOTFALL_COMMANDS ${name})
endfunction()

footfall_add_folders()

get_property(commands GLOBAL PROPERTY FOOTFALL_COMMANDS)
list(SORT commands)
list(TRANSFORM commands REPLACE ".+" "footfall_\\0_command" OUTPUT_VARIABLE command_targets)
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
