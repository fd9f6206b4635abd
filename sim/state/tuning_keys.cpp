#include <deque>
#include <string>

#include "sim/math/angle.hpp"
#include "sim/state/tuning.hpp"

namespace footfall {
namespace {

/// Weapon n has the table `[weaponN]`, and is drawn by the button `weaponN` if there is one.
constexpr auto built_in_weapons = std::to_array<WeaponTuning>({
    // clang-format off
    {.speed = 20, .gravity = 0, .radius = 0.15F, .damage = 20, .knockback = 4, .bounces = 0,
     .restitution = 0.5F, .windup = {0.2F}, .cooldown = {0.5F}, .lifetime = {3}},
    {.speed = 14, .gravity = 15, .radius = 0.1F, .damage = 35, .knockback = 6, .bounces = 2,
     .restitution = 0.5F, .windup = {0.3F}, .cooldown = {1}, .lifetime = {4}},
    // clang-format on
});

// clang-format off
float& tuned(float& value) { return value; }
float& tuned(Duration& duration) { return duration.seconds; }
float& tuned(Rate& rate) { return rate.per_second; }
// clang-format on

constexpr KeyKind kind_named(std::string_view type) {
    if (type == "Flag") {
        return KeyKind::flag;
    }
    return type == "Whole" ? KeyKind::whole : KeyKind::real;
}

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are names, not expressions.
// clang-format off
#define ANY_KEY(feature, table, key, Type, unit, default_value, least, most, probe, meaning)      \
    {#table "." #key, unit, default_value, least, most, probe, meaning, kind_named(#Type),        \
     feature, [](Tuning& tuning, std::size_t) -> float& { return tuned(tuning.table.key); }},
#define KEY(...) ANY_KEY(false, __VA_ARGS__)
#define FEATURE(...) ANY_KEY(true, __VA_ARGS__)
constexpr auto listed_keys = std::to_array<TuningKey>({
#include "sim/state/tuning_keys.inc"
});
#undef ANY_KEY

#define ANY_KEY(feature, key, Type, unit, least, most, probe, meaning)                            \
    {#key, unit, 0, least, most, probe, meaning, kind_named(#Type), feature,                      \
     [](Tuning& tuning, std::size_t i) -> float& { return tuned(tuning.weapons.at(i).key); }},
#define WEAPON_KEY(key, Type, unit, least, most, meaning)                                         \
    ANY_KEY(false, key, Type, unit, least, most, 0, meaning)
#define WEAPON_FEATURE(...) ANY_KEY(true, __VA_ARGS__)
constexpr auto weapon_keys = std::to_array<TuningKey>({
#include "sim/state/weapon_keys.inc"
});
#undef ANY_KEY
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

struct KeyTable {
    KeyTable() {
        Tuning defaults = default_tuning();
        for (std::size_t weapon = 0; weapon < built_in_weapons.size(); ++weapon) {
            for (TuningKey key : weapon_keys) {
                key.name = names.emplace_back("weapon" + std::to_string(weapon + 1) + "." +
                                              std::string{key.name});
                key.weapon = weapon;
                key.default_value = key.value(defaults);
                keys.push_back(key);
            }
        }
    }

    std::vector<TuningKey> keys{listed_keys.begin(), listed_keys.end()};
    std::deque<std::string> names;
};

void count_ticks(float /*value*/, std::uint32_t /*tick_rate*/) {}

void count_ticks(Duration& duration, std::uint32_t tick_rate) {
    // The small extra makes 0.15 s at 30 Hz round up whichever way its float was rounded.
    const double ticks = static_cast<double>(duration.seconds) * tick_rate;
    duration.ticks = static_cast<std::uint32_t>(ticks + 0.5001);
}

void count_ticks(Rate& rate, std::uint32_t tick_rate) {
    const double exponent = -static_cast<double>(rate.per_second) / tick_rate;
    rate.per_tick = static_cast<float>(1 - exponential(exponent));
}

}  // namespace

std::span<const TuningKey> tuning_keys() {
    static const KeyTable table;
    return table.keys;
}

Tuning default_tuning(Rules rules) {
    Tuning tuning{.weapons = {built_in_weapons.begin(), built_in_weapons.end()}, .rules = rules};
    for (const TuningKey& key : listed_keys) {
        key.value(tuning) = key.default_value;
    }
    return tuning;
}

Tuning at_tick_rate(Tuning tuning, std::uint32_t tick_rate) {
#define KEY(table, key, ...) count_ticks(tuning.table.key, tick_rate);
#include "sim/state/tuning_keys.inc"
    for (WeaponTuning& weapon : tuning.weapons) {
#define WEAPON_KEY(key, ...) count_ticks(weapon.key, tick_rate);
#include "sim/state/weapon_keys.inc"
    }
    return tuning;
}

}  // namespace footfall
