#pragma once

#include <mutex>

#include "proto/recording/recording.hpp"
#include "tools/lib/game/options.hpp"

namespace footfall::replay {

using OverrideOptions = game::SceneOptions;

void add_override_flags(std::vector<cli::Flag>& flags, OverrideOptions& options);

/// Today's script, tuning and level, in place of the recorded ones.
class Overrides {
public:
    /// Reads the files, so that a bad one is one error and not one for each recording.
    Result<> load(const OverrideOptions& options);

    /// Any thread may call this.
    Result<Scene> applied_to(const recording::Recording& recording);

    /// The one that --level names, or else the game's level of the recorded name. Empty keeps the
    /// recorded level.
    std::filesystem::path level_file(const recording::Recording& recording) const;

private:
    /// Cooking depends on the capsule and the rules, and a recording's places on its level's
    /// origin.
    struct Variant {
        std::filesystem::path file;
        Scene scene;
    };

    Result<Tuning> tuning_for(const Tuning& recorded) const;
    Result<Scene> level_for(const std::filesystem::path& file, const Tuning& tuning,
                            const std::array<double, 3>* origin);

    game::Folder game_;
    tuning::TuningChanges tuning_;
    importer::LevelSource level_;
    std::mutex mutex_;
    std::vector<Variant> variants_;
};

}  // namespace footfall::replay
