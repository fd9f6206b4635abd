#include "sim/tick/fingerprint.hpp"

#include <atomic>

#include "sim/math/random.hpp"
#include "sim/script/probe.hpp"
#include "sim/state/fields.hpp"
#include "sim/tick/probe_match.hpp"

namespace footfall {
namespace {

/// The first release hashed a smaller match, and its clients predict only if they see that hash.
/// This turns the probe's hash, when it is played exactly as that release plays it, into that one.
constexpr std::uint64_t first_release_offset = 0x770bd01f45f87d1e;

constexpr std::size_t max_keys = 511;

/// From 0: no feature, surfaces, and then each of `tuning_keys`.
const TuningKey* feature_numbered(std::size_t number) {
    if (number < 2) {
        return number == 0 ? nullptr : &surfaces_feature();
    }
    return &tuning_keys()[number - 2];
}

std::uint64_t probe_hash(std::uint32_t version, std::size_t feature) {
    // A match takes milliseconds, and a process may have thousands of clients. Threads that race
    // to fill a slot store the same value.
    static std::array<std::array<std::atomic<std::uint64_t>, max_keys + 1>, latest_rules_version>
        known{};
    std::atomic<std::uint64_t>& slot = known.at(version - 1).at(feature);
    if (slot == 0) {
        std::uint64_t hash = 0;
        std::vector<std::uint32_t> scratch;
        play_probe_match(Rules{version}, feature_numbered(feature), [&](const World& world) {
            hash = Random{hash ^ hash_world(world, scratch)}.next();
        });
        slot = hash;
    }
    return slot;
}

std::uint64_t script_hash(std::uint32_t version) {
    static std::array<std::atomic<std::uint64_t>, latest_rules_version> known{};
    std::atomic<std::uint64_t>& slot = known.at(version - 1);
    if (slot == 0) {
        slot = script::probe_hash(version);
    }
    return slot;
}

}  // namespace

std::uint64_t fingerprint(const Scene& scene) {
    const std::uint32_t version = scene.tuning.rules.version();
    std::uint64_t hash = probe_hash(version, 0) ^ first_release_offset;
    // A sum, so that the order of the keys does not matter.
    hash += Random{version}.next() - Random{first_rules_version}.next();
    for (std::size_t i = 0; i < tuning_keys().size(); ++i) {
        hash += is_in_use(tuning_keys()[i], scene.tuning) ? probe_hash(version, i + 2) : 0;
    }
    hash += scene.tuning.surfaces.empty() ? 0 : probe_hash(version, 1);
    return hash + (scene.script ? script_hash(version) : 0);
}

}  // namespace footfall
