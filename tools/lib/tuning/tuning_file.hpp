#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/result.hpp"
#include "sim/state/tuning.hpp"

namespace footfall::tuning {

/// What a tuning file sets: a preset first, then single keys.
struct TuningChanges {
    struct Setting {
        std::string key;
        double value = 0;
    };

    std::string source;  ///< The file, for messages.
    std::string preset;  ///< Empty for none.
    std::vector<Setting> settings;
    std::optional<Rules> rules;
};

/// An error names the file, the line and the cause; for an unknown key, the nearest known one.
/// An empty path sets nothing.
Result<TuningChanges> read_tuning_changes(const std::filesystem::path& file);

/// Changes only what the file sets; a preset sets every key. Refuses values that contradict.
Result<Tuning> changed(Tuning tuning, const TuningChanges& changes);

/// Their names, a surface's included.
std::vector<std::string> differing_keys(const Tuning& first, const Tuning& second);

/// The two halves of "jump.height".
struct KeyParts {
    std::string_view table;
    std::string_view word;
};

KeyParts split_key(const TuningKey& key);

}  // namespace footfall::tuning
