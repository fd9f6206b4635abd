#pragma once

// Each key's unit, default, range and meaning is in tuning_keys.inc.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/result.hpp"
#include "sim/state/rules.hpp"

namespace footfall {

inline constexpr std::uint32_t min_tick_rate = 20;
inline constexpr std::uint32_t default_tick_rate = 60;
inline constexpr std::uint32_t max_tick_rate = 240;
/// The built-in ones and a script's together.
inline constexpr std::size_t max_weapons = 64;

// Every value is a float, so that one table of keys can reach them all.
using Real = float;
using Whole = float;
using Flag = float;  ///< 0 or 1.

/// A time as it was tuned, and as the nearest whole number of ticks, which `make_scene` fills in.
struct Duration {
    float seconds = 0;
    std::uint32_t ticks = 0;
};

/// A rate for each second, and the fraction of the gap that it closes in one tick.
struct Rate {
    float per_second = 0;
    float per_tick = 0;
};

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are names, not expressions.
struct WeaponTuning {
#define WEAPON_KEY(key, Type, ...) Type key{};
#include "sim/state/weapon_keys.inc"
};

// clang-format off
#define TABLE(table, Struct) struct Struct {
#define KEY(table, key, Type, ...) Type key;
#define END_TABLE };
#include "sim/state/tuning_keys.inc"
// clang-format on

/// Whose common rules a locomotion state follows; see sim/rules/moves/parents.hpp.
enum class MoveParent : std::uint8_t { none, ground, air };

/// What the state machine knows of a script's move without asking the script.
struct MoveTraits {
    MoveParent parent = MoveParent::none;
    bool free = false;
    bool attacks = true;
    bool coasts = false;
    bool shielded = false;
    float height = 0;        ///< Of the capsule; 0 for the standing height.
    float gravity = 1;       ///< The share of it that acts.
    float fastest_fall = 0;  ///< 0 for `jump.terminal_speed`.

    bool operator==(const MoveTraits&) const = default;
};

/// See surfaces.hpp.
struct SurfaceTuning {
    std::string name;
    Real response = 1;
    Real speed = 1;
};

/// Start from `default_tuning()`.
struct Tuning {
#define TABLE(table, Struct) Struct table;
#include "sim/state/tuning_keys.inc"

    std::vector<WeaponTuning> weapons;  ///< Weapon n is `weapons[n - 1]`.
    Rules rules{};
    std::vector<MoveTraits> moves;        ///< A script's, by `script_index`.
    std::vector<SurfaceTuning> surfaces;  ///< In the order of their names.
};
// NOLINTEND(bugprone-macro-parentheses)

enum class KeyKind : std::uint8_t { real, whole, flag };

struct TuningKey {
    std::string_view name;  ///< "table.key".
    std::string_view unit;  ///< Empty for a pure number.
    float default_value = 0;
    float min = 0;
    float max = 0;
    float probe =
        0;  ///< Its value in the fingerprint's matches; of a weapon's, only a feature has one.
    std::string_view meaning;
    KeyKind kind = KeyKind::real;
    /// Any value but the default turns on something that the first release lacked.
    bool feature = false;
    float& (*member)(Tuning&, std::size_t weapon) = nullptr;
    std::size_t weapon = 0;  ///< For a weapon's key, the index into `Tuning::weapons`.

    float& value(Tuning& tuning) const { return member(tuning, weapon); }
};

/// Every key, with each table's keys together. The built-in weapons' tables come last.
std::span<const TuningKey> tuning_keys();

/// Null if there is no such key.
const TuningKey* find_tuning_key(std::string_view name);

float value_of(const TuningKey& key, const Tuning& tuning);

/// Refuses a value outside the key's range, naming both.
Result<> check_range(const TuningKey& key, double value);
Result<> set_value(const TuningKey& key, Tuning& tuning, double value);

/// These two take the name of any key, a surface's included.
std::optional<float> value_named(std::string_view name, const Tuning& tuning);
Result<> set_named(std::string_view name, Tuning& tuning, double value);

Tuning default_tuning(Rules rules = Rules{});

inline constexpr auto preset_names =
    std::to_array<std::string_view>({"default", "action", "adventure"});

/// Sets the keys in which the preset differs from the defaults. Refuses an unknown name.
Result<> apply_preset(std::string_view name, Tuning& tuning);

/// Refuses unknown rules, and values that contradict one another, such as a capsule wider than it
/// is tall.
Result<> check_tuning(const Tuning& tuning);

/// Whether the key is a feature's, and turns it on.
bool is_in_use(const TuningKey& key, const Tuning& tuning);

/// The tuning with each `Duration::ticks` and `Rate::per_tick` filled in.
Tuning at_tick_rate(Tuning tuning, std::uint32_t tick_rate);

}  // namespace footfall
