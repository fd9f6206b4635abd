#pragma once

#include <string>

#include "sim/tick/fingerprint.hpp"

namespace footfall::test {

/// The text of tests/golden/fingerprints.txt: a line for each feature under each rules version.
inline std::string fingerprint_list() {
    std::string list;
    for (std::uint32_t version = first_rules_version; version <= latest_rules_version; ++version) {
        const auto add = [&](std::string_view feature, const auto& turn_on) {
            Scene scene;
            scene.tuning = default_tuning(Rules{version});
            turn_on(scene.tuning);
            list += "rules " + std::to_string(version) + ", " + std::string{feature} + ": " +
                    std::to_string(fingerprint(scene)) + "\n";
        };
        add("no feature", [](Tuning& /*tuning*/) {});
        add("surfaces", [](Tuning& tuning) { tuning.surfaces.push_back({"ice"}); });
        for (const TuningKey& key : tuning_keys()) {
            if (key.feature) {
                add(key.name, [&](Tuning& tuning) { key.value(tuning) = key.probe; });
            }
        }
    }
    return list;
}

}  // namespace footfall::test
