# The target `bullet`: Bullet 3.24 compiled with the simulation's flags and trigonometry. A
# distribution's binary fuses multiply-adds on arm64 and calls libm, so its results vary by platform.

include(DebianSource)

set(BULLET_SOURCE_DIR "$ENV{BULLET_SOURCE_DIR}"
    CACHE PATH "Bullet 3.24's source; downloaded if empty")
set(bullet_root "${BULLET_SOURCE_DIR}")

if(NOT bullet_root)
  footfall_debian_source(bullet_root main/b/bullet/bullet_3.24+dfsg.orig.tar.xz
    43c1edae2024ba18bb5d7bfd3bb2394b066a79151a29789504a2d8efcdc333d7 "*/src/*" "*/LICENSE.txt")
endif()

if(bullet_root)
  add_library(bullet STATIC "${bullet_root}/src/btLinearMathAll.cpp"
    "${bullet_root}/src/btBulletCollisionAll.cpp" "${bullet_root}/src/btBulletDynamicsAll.cpp")
  target_include_directories(bullet SYSTEM PUBLIC "${bullet_root}/src")
  target_compile_options(bullet
    PUBLIC "SHELL:-include \"${PROJECT_SOURCE_DIR}/sim/math/libm_stand_ins.hpp\""
    PRIVATE -w "$<$<CONFIG:Release>:-O2>")
  target_compile_definitions(bullet PRIVATE NDEBUG)
  target_link_libraries(bullet PUBLIC footfall_math)
  set_target_properties(bullet PROPERTIES UNITY_BUILD OFF)
else()
  message(WARNING "Bullet's source could not be obtained, so the system's library is used. This "
    "build may not replay other builds' recordings; set BULLET_SOURCE_DIR to mend that.")
  pkg_check_modules(system_bullet REQUIRED IMPORTED_TARGET GLOBAL bullet)
  add_library(bullet ALIAS PkgConfig::system_bullet)
endif()
