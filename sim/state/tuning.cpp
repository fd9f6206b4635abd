#include "sim/state/tuning.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "sim/state/surfaces.hpp"

namespace footfall {
namespace {

std::string number_text(double value) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.7g", value);
    return text.data();
}

Result<> check_weapons(const std::vector<WeaponTuning>& weapons) {
    for (std::size_t i = 0; i < weapons.size(); ++i) {
        const std::string name = "weapon" + std::to_string(i + 1);
        if (weapons[i].hitscan != 0 && weapons[i].melee != 0) {
            return fail(name + " cannot be both `hitscan` and `melee`");
        }
        if (weapons[i].combo > static_cast<float>(weapons.size())) {
            return fail(name + ".combo is " + number_text(weapons[i].combo) +
                        ", but there are only " + std::to_string(weapons.size()) + " weapons");
        }
    }
    return {};
}

}  // namespace

const TuningKey* find_tuning_key(std::string_view name) {
    const auto all = tuning_keys();
    const auto found = std::ranges::find(all, name, &TuningKey::name);
    return found == all.end() ? nullptr : &*found;
}

float value_of(const TuningKey& key, const Tuning& tuning) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it only reads.
    return key.value(const_cast<Tuning&>(tuning));
}

Result<> check_range(const TuningKey& key, double value) {
    // Compared as floats: 0.05 as a double is just under the limit 0.05F.
    const auto stored = static_cast<float>(std::clamp(value, -1e30, 1e30));
    const bool whole = key.kind == KeyKind::real || value == std::floor(value);
    if (stored >= key.min && stored <= key.max && whole) {
        return {};
    }
    return fail(std::string{key.name} + " is " + number_text(value) + ", but must be " +
                (key.kind == KeyKind::real ? "" : "a whole number ") + "from " +
                number_text(key.min) + " to " + number_text(key.max));
}

Result<> set_value(const TuningKey& key, Tuning& tuning, double value) {
    return check_range(key, value).map([&] { key.value(tuning) = static_cast<float>(value); });
}

std::optional<float> value_named(std::string_view name, const Tuning& tuning) {
    const TuningKey* key = find_tuning_key(name);
    return key != nullptr ? value_of(*key, tuning) : surface_value(tuning, name);
}

Result<> set_named(std::string_view name, Tuning& tuning, double value) {
    if (const TuningKey* key = find_tuning_key(name)) {
        return set_value(*key, tuning, value);
    }
    return name.starts_with(surface_key_prefix) ? set_surface_value(tuning, name, value)
                                                : fail("there is no such tuning key");
}

Result<> apply_preset(std::string_view name, Tuning& tuning) {
    if (name == "action") {
        tuning.move.walk_speed = 5;
        tuning.move.run_speed = 10;
        tuning.move.air_control = 0;
        tuning.jump.gravity = 9.81F;
        tuning.jump.tuck = 0.4F;
        tuning.land.min_speed = 0;
        tuning.wall.enabled = 1;
    } else if (name == "adventure") {
        tuning.jump.air_jumps = 1;
        tuning.jump.release_cut = 0.5F;
        tuning.wall.enabled = 1;
        tuning.crouch.enabled = 1;
        tuning.ledge.enabled = 1;
        tuning.ladder.enabled = 1;
        tuning.grab.enabled = 1;
    } else if (name != "default") {
        return fail("the preset `" + std::string{name} +
                    "` is unknown; use `default`, `action` or `adventure`");
    }
    return {};
}

Result<> check_tuning(const Tuning& tuning) {
    if (const std::uint32_t version = tuning.rules.version();
        version < first_rules_version || version > latest_rules_version) {
        return fail("the rules version is " + std::to_string(version) +
                    ", but this Footfall has only versions " + std::to_string(first_rules_version) +
                    " to " + std::to_string(latest_rules_version));
    }
    for (const TuningKey& key : tuning_keys()) {
        if (Result<> checked = check_range(key, value_of(key, tuning)); !checked) {
            return checked;
        }
    }
    if (tuning.capsule.height < 2 * tuning.capsule.radius) {
        return fail("capsule.height is " + number_text(tuning.capsule.height) +
                    ", but must be at least twice capsule.radius, which is " +
                    number_text(tuning.capsule.radius));
    }
    return check_weapons(tuning.weapons).and_then([&] { return check_surfaces(tuning); });
}

bool is_in_use(const TuningKey& key, const Tuning& tuning) {
    return key.feature && value_of(key, tuning) != key.default_value;
}

}  // namespace footfall
