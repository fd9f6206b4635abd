# Shared libraries that load on a player's machine: on Linux, they need nothing but glibc.

include(CheckLinkerFlag)

# footfall_embed(<pkg-config prefix> <function>) makes self-contained libraries link that package's
# static archive. Everything else keeps its shared library, and so the system's security updates.
function(footfall_embed package function)
  find_library(${package}_ARCHIVE "lib${package}.a" HINTS ${${package}_LIBRARY_DIRS})
  if(${package}_ARCHIVE)
    # Not every system compiles its archives as position-independent code.
    check_linker_flag(C "-shared;-Wl,--exclude-libs,ALL,-u,${function};${${package}_ARCHIVE}"
                      ${package}_CAN_EMBED)
  endif()
  if(NOT ${package}_CAN_EMBED)
    message(STATUS "No usable lib${package}.a: libfootfall.so will need lib${package} at run time")
    return()
  endif()
  set(embeds "$<BOOL:$<TARGET_PROPERTY:FOOTFALL_SELF_CONTAINED>>")
  set_target_properties(PkgConfig::${package} PROPERTIES INTERFACE_LINK_LIBRARIES
    "$<${embeds}:${${package}_ARCHIVE}>;$<$<NOT:${embeds}>:${${package}_LINK_LIBRARIES}>")
endfunction()

# footfall_self_contained(<target> <version script>) exports only what the script lists.
function(footfall_self_contained target exports)
  if(WIN32)
    # The toolchain file links everything statically.
    set_target_properties(${target} PROPERTIES PREFIX "")
    return()
  endif()
  target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(${target} PROPERTIES LINK_DEPENDS "${exports}")
  if(NOT FOOTFALL_SANITIZE)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc)
    set_target_properties(${target} PROPERTIES FOOTFALL_SELF_CONTAINED ON)
  endif()
endfunction()
