#pragma once

#include <string>
#include <vector>

#include "tools/importer/load.hpp"
#include "tools/lib/cli/command.hpp"

namespace footfall::importer {

/// What --level, --scale and --up say, in every command that loads a level.
struct LevelOptions {
    std::filesystem::path path;
    double scale = 1;
    std::string up = "y";

    LevelSource source() const { return {path, scale, up == "z" ? UpAxis::z : UpAxis::y}; }
};

/// --scale and --up, for a command that names its level in another way.
inline void add_unit_flags(std::vector<cli::Flag>& flags, LevelOptions& options) {
    flags.push_back({"--scale X",
                     options.scale,
                     "Metres in one of the level's units: 0.01 for centimetres",
                     {1e-6, 1e6}});
    flags.push_back({"--up y|z", options.up, "The level's upward axis"});
}

inline void add_level_flags(std::vector<cli::Flag>& flags, LevelOptions& options) {
    flags.push_back(
        {"--level FILE", options.path,
         "A level in glTF, GLB or OBJ, or a cooked one, in place of the built-in playground"});
    add_unit_flags(flags, options);
}

}  // namespace footfall::importer
