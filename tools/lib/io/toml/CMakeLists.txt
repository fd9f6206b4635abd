pkg_check_modules(toml REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)

footfall_library(footfall_toml PUBLIC footfall_io PkgConfig::toml)
