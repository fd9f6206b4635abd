# footfall_add_lua(<target>) compiles Lua 5.4.7 into a target, as C++ and with the simulation's
# flags. A distribution's binary will not do, since the sandbox changes the source.

include(DebianSource)

set(LUA_SOURCE_DIR "$ENV{LUA_SOURCE_DIR}" CACHE PATH "Lua 5.4.7's source; downloaded if empty")
set(lua_root "${LUA_SOURCE_DIR}")
set(lua_sha256 9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30)

if(NOT lua_root)
  footfall_debian_source(lua_root main/l/lua5.4/lua5.4_5.4.7.orig.tar.gz ${lua_sha256} "*/src/*")
endif()

if(NOT lua_root)
  set(lua_archive "${FOOTFALL_SOURCE_CACHE}/lua-5.4.7.tar.gz")
  if(NOT EXISTS "${lua_archive}")
    file(DOWNLOAD https://www.lua.org/ftp/lua-5.4.7.tar.gz "${lua_archive}.part"
         TLS_VERIFY ON INACTIVITY_TIMEOUT 30 STATUS lua_status)
    file(SHA256 "${lua_archive}.part" lua_found_sha256)
    if(NOT lua_found_sha256 STREQUAL lua_sha256)
      message(FATAL_ERROR "Lua 5.4.7's source could not be obtained, or has the wrong hash "
                          "(${lua_status}); set LUA_SOURCE_DIR.")
    endif()
    file(RENAME "${lua_archive}.part" "${lua_archive}")
  endif()
  footfall_unpack(lua_root "${lua_archive}" "*/src/*")
endif()

set(lua_folder "${PROJECT_BINARY_DIR}/lua")
set(lua_licence "${lua_folder}/LICENSE")

# Leaves a file's time alone if it has that text already.
function(footfall_write_if_different path text)
  file(WRITE "${path}.new" "${text}")
  file(COPY_FILE "${path}.new" "${path}" ONLY_IF_DIFFERENT)
  file(REMOVE "${path}.new")
endfunction()

# Replaces each occurrence of a text in one of Lua's files. There must be one.
function(lua_replace file old new)
  string(FIND "${text_${file}}" "${old}" found)
  if(found EQUAL -1)
    message(SEND_ERROR "${lua_root}/src/${file} is not Lua 5.4.7's: it lacks \"${old}\".")
  endif()
  string(REPLACE "${old}" "${new}" text "${text_${file}}")
  set(text_${file} "${text}" PARENT_SCOPE)
endfunction()

# Adds code after a text, on the same line.
function(lua_append file old code)
  lua_replace(${file} "${old}" "${old} ${code}")
  set(text_${file} "${text_${file}}" PARENT_SCOPE)
endfunction()

function(footfall_write_lua)
  # sim/script/vm/memory.cpp stands in for lgc and lmem. The other libraries reach outside.
  set(sources lapi lcode lctype ldebug ldo ldump lfunc llex lobject lopcodes lparser lstate lstring
              ltable ltm lundump lvm lzio lauxlib lbaselib lmathlib lstrlib ltablib lutf8lib)
  list(TRANSFORM sources APPEND .c)
  file(GLOB headers RELATIVE "${lua_root}/src" "${lua_root}/src/*.h")
  foreach(file IN LISTS sources headers)
    file(READ "${lua_root}/src/${file}" text_${file})
  endforeach()
  include(LuaChanges)
  foreach(file IN LISTS sources headers)
    footfall_write_if_different("${lua_folder}/${file}" "${text_${file}}")
  endforeach()

  set(unit "#define LUA_CORE\n#define LUA_LIB\n#include \"sim/script/vm/lua_libc.hpp\"\n")
  foreach(file IN LISTS sources)
    string(APPEND unit "#include \"${file}\"\n")
  endforeach()
  footfall_write_if_different("${lua_folder}/lua.cpp" "${unit}")

  string(REGEX MATCH "\\* Copyright \\(C\\).*IN THE SOFTWARE\\.\n" licence "${text_lua.h}")
  string(REGEX REPLACE "\\* ?" "" licence "${licence}")
  footfall_write_if_different("${lua_licence}" "${licence}")
endfunction()

footfall_write_lua()

function(footfall_add_lua target)
  target_sources(${target} PRIVATE "${lua_folder}/lua.cpp")
  set_source_files_properties("${lua_folder}/lua.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS "-w;-fsigned-char;$<$<CONFIG:Release>:-O2>")
  target_include_directories(${target} SYSTEM PRIVATE "${lua_folder}")
  target_compile_definitions(${target} PRIVATE "LUA_USER_H=\"sim/script/vm/lua_user.hpp\"")
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
    target_compile_options(${target} PRIVATE -mexception-handling "SHELL:-mllvm -wasm-enable-sjlj")
    # In position-independent code, Clang leaves the tag that longjmp throws undefined.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  endif()
endfunction()
