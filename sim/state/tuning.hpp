#pragma once

// Each key's unit, default, range and meaning is in the table in tuning_keys.cpp.

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "sim/result.hpp"

namespace footfall {

inline constexpr std::uint32_t min_tick_rate = 20;
inline constexpr std::uint32_t default_tick_rate = 60;
inline constexpr std::uint32_t max_tick_rate = 240;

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

struct WeaponTuning {
    float speed, gravity, radius, damage, knockback, bounces, restitution;
    Duration windup, cooldown, lifetime;
};

struct CapsuleTuning {
    float radius, height, step_height, slope_limit, ground_probe;
};

/// Start from `default_tuning()`.
struct Tuning {
    struct {
        Duration buffer;
        float dead_zone;
    } input;
    struct {
        float walk_speed, run_speed, crouch_speed, air_control;
        Rate response, turn_rate, drag;
    } move;
    struct {
        Duration delay, duration;
    } rest;
    struct {
        float boost, decay, height;
    } slide;
    struct {
        float distance, height;
        Duration duration, safe_from, safe_until;
    } roll;
    struct {
        float min_speed, near_height, far_height;
        Duration duration;
    } land;
    struct {
        float height, gravity, terminal_speed, tuck;
        Duration cooldown, fall_timeout;
    } jump;
    struct {
        float enabled, slide_speed, jump_height, kick_speed;
        Duration kick_time;
    } wall;
    CapsuleTuning capsule;
    struct {
        float separation_speed;
    } crowd;
    struct {
        float range, cone, snap, break_factor;
        Rate turn_rate;
        Duration sight_timeout;
    } lock;
    struct {
        float health, kill_depth, hand_right, hand_up, hand_forward;
        Duration stagger, respawn, equip_time;
    } combat;
    struct {
        float reach, radius, damage, knockback;
        Duration windup, cooldown;
    } punch;
    std::array<WeaponTuning, 2> weapons;  ///< Weapon n is `weapons[n - 1]`.
    struct {
        float stance, reach, rate, ankle, hip_height, stride, swing;
    } ik;
    struct {
        float push_mass, push_force, knock_mass;
    } prop;
};

enum class KeyKind : std::uint8_t { real, whole, flag };

struct TuningKey {
    std::string_view name;  ///< "table.key".
    std::string_view unit;  ///< Empty for a pure number.
    float default_value;
    float min;
    float max;
    std::string_view meaning;
    float& (*value)(Tuning&);
    KeyKind kind = KeyKind::real;
};

/// Every key, with each table's keys together.
std::span<const TuningKey> tuning_keys();

/// Null if there is no such key.
const TuningKey* find_tuning_key(std::string_view name);

float value_of(const TuningKey& key, const Tuning& tuning);

/// Refuses a value outside the key's range, naming both.
Result<> set_value(const TuningKey& key, Tuning& tuning, double value);

Tuning default_tuning();

inline constexpr auto preset_names = std::to_array<std::string_view>({"default", "action"});

/// Sets the keys in which the preset differs from the defaults. Refuses an unknown name.
Result<> apply_preset(std::string_view name, Tuning& tuning);

/// Refuses values that contradict one another, such as a capsule wider than it is tall.
Result<> check_tuning(const Tuning& tuning);

/// The tuning with each `Duration::ticks` and `Rate::per_tick` filled in.
Tuning at_tick_rate(Tuning tuning, std::uint32_t tick_rate);

}  // namespace footfall
