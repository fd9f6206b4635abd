#include "sim/state/tuning.hpp"

#include <cstdio>

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

std::string number_text(double value) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.7g", value);
    return text.data();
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

}  // namespace

const TuningKey* find_tuning_key(std::string_view name) {
    const auto all = tuning_keys();
    const auto found = std::ranges::find(all, name, &TuningKey::name);
    return found == all.end() ? nullptr : &*found;
}

float value_of(const TuningKey& key, const Tuning& tuning) {
    Tuning copy = tuning;
    return key.value(copy);
}

Result<> set_value(const TuningKey& key, Tuning& tuning, double value) {
    return check_range(key, value).map([&] { key.value(tuning) = static_cast<float>(value); });
}

Tuning default_tuning() {
    Tuning tuning{};
    for (const TuningKey& key : tuning_keys()) {
        key.value(tuning) = key.default_value;
    }
    return tuning;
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
    } else if (name != "default") {
        return fail("the preset `" + std::string{name} + "` is unknown; use `default` or `action`");
    }
    return {};
}

Result<> check_tuning(const Tuning& tuning) {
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
    return {};
}

Tuning at_tick_rate(Tuning tuning, std::uint32_t tick_rate) {
    const auto count = [&](Duration& duration) {
        // The small extra makes 0.15 s at 30 Hz round up whichever way its float was rounded.
        const double ticks = static_cast<double>(duration.seconds) * tick_rate;
        duration.ticks = static_cast<std::uint32_t>(ticks + 0.5001);
    };
    for (Duration* duration :
         {&tuning.input.buffer, &tuning.rest.delay, &tuning.rest.duration, &tuning.roll.duration,
          &tuning.roll.safe_from, &tuning.roll.safe_until, &tuning.land.duration,
          &tuning.jump.cooldown, &tuning.jump.fall_timeout, &tuning.wall.kick_time,
          &tuning.lock.sight_timeout, &tuning.combat.stagger, &tuning.combat.respawn,
          &tuning.combat.equip_time, &tuning.punch.windup, &tuning.punch.cooldown}) {
        count(*duration);
    }
    for (WeaponTuning& weapon : tuning.weapons) {
        count(weapon.windup);
        count(weapon.cooldown);
        count(weapon.lifetime);
    }
    for (Rate* rate : {&tuning.move.response, &tuning.move.turn_rate, &tuning.move.drag,
                       &tuning.lock.turn_rate}) {
        const double exponent = -static_cast<double>(rate->per_second) / tick_rate;
        rate->per_tick = static_cast<float>(1 - exponential(exponent));
    }
    return tuning;
}

}  // namespace footfall
