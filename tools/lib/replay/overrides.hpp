#pragma once

#include <mutex>

#include "tools/lib/level/options.hpp"
#include "tools/lib/tuning/options.hpp"

namespace footfall::replay {

struct OverrideOptions {
    tuning::TuningOptions tuning;
    importer::LevelOptions level;
};

void add_override_flags(std::vector<cli::Flag>& flags, OverrideOptions& options);

/// Today's tuning and level, in place of the recorded ones.
class Overrides {
public:
    /// Reads the files, so that a bad one is one error and not one for each recording.
    Result<> load(const OverrideOptions& options);

    /// Any thread may call this.
    Result<Scene> applied_to(const Scene& recorded);

private:
    /// Spawn points depend on the capsule, and a recording's places on its level's origin.
    struct Variant {
        CapsuleTuning capsule;
        Scene scene;
    };

    Result<Scene> level_for(const Tuning& tuning, const std::array<double, 3>* origin);

    tuning::TuningChanges tuning_;
    importer::LevelSource level_;
    std::mutex mutex_;
    std::vector<Variant> variants_;
};

}  // namespace footfall::replay
