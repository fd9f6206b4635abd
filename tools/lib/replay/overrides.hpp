#pragma once

#include <mutex>

#include "proto/recording/recording.hpp"
#include "tools/lib/game/options.hpp"
#include "tools/lib/replay/level_edits.hpp"

namespace footfall::replay {

using OverrideOptions = game::SceneOptions;

void add_override_flags(std::vector<cli::Flag>& flags, OverrideOptions& options);

/// A folder's recordings are mostly of a few levels, and a level can take hundreds of megabytes.
inline constexpr std::size_t max_kept_levels = 4;

struct AlignedScene {
    Scene scene;
    std::vector<LevelEdit> edits;  ///< Since the recording was made.
};

/// Today's script, tuning and level, in place of the recorded ones.
class Overrides {
public:
    /// Reads the files, so that a bad one is one error and not one for each recording.
    Result<> load(const OverrideOptions& options);

    /// Any thread may call this.
    Result<Scene> applied_to(const recording::Recording& recording);

    /// The same, on the level that `aligned_level` gives.
    Result<AlignedScene> aligned_to(const recording::Recording& recording);

    const game::Folder& game() const { return game_; }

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

    struct Alignment {
        std::shared_ptr<const Level> recorded;
        std::shared_ptr<const Level> today;
        recording::Terrain terrain;
        std::vector<LevelEdit> edits;
    };

    Result<Alignment> alignment_of(const std::shared_ptr<const Level>& recorded,
                                   const Scene& today);
    Result<Tuning> tuning_for(const Tuning& recorded) const;
    Result<Scene> level_for(const std::filesystem::path& file, const Tuning& tuning,
                            const std::array<double, 3>* origin);

    game::Folder game_;
    tuning::TuningChanges tuning_;
    importer::LevelSource level_;
    std::mutex mutex_;
    std::vector<Variant> variants_;
    std::vector<Alignment> alignments_;
};

}  // namespace footfall::replay
