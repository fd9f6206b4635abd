#include "sim/script/tunings.hpp"

#include "sim/script/arguments.hpp"
#include "sim/state/surfaces.hpp"

namespace footfall::script {
namespace {

constexpr std::string_view first_weapon = "weapon1.";

Result<> apply(const TuningChanges& changes, const std::string& prefix,
               const Declarations& declared, Tuning& tuning) {
    for (const Setting& setting : changes.settings) {
        const std::string name = prefix + setting.key;
        const auto set_key = [&](TuningKey key) {
            key.name = name;
            return set_value(key, tuning, setting.value);
        };
        Result<> set = name.starts_with(surface_key_prefix)
                           ? set_surface_value(tuning, name, setting.value)
                           : find_key(name, declared).and_then(set_key);
        if (!set) {
            return set;
        }
    }
    return {};
}

tl::unexpected<Error> fail_at(const Location& where, const Error& error) {
    return fail(to_string(ScriptError{where, error.message}));
}

}  // namespace

std::vector<std::string_view> weapon_key_names() {
    std::vector<std::string_view> names;
    for (const TuningKey& key : tuning_keys()) {
        if (key.name.starts_with(first_weapon)) {
            names.push_back(key.name.substr(first_weapon.size()));
        }
    }
    return names;
}

std::vector<std::string_view> plain_weapon_key_names() {
    std::vector<std::string_view> names = weapon_key_names();
    std::erase_if(names, [](std::string_view name) {
        return name == "hitscan" || name == "melee" || name == "combo";
    });
    return names;
}

std::optional<TuningKey> weapon_key(std::string_view key, std::size_t index) {
    for (TuningKey found : tuning_keys()) {
        if (found.name.starts_with(first_weapon) && found.name.substr(first_weapon.size()) == key) {
            found.weapon = index;
            return found;
        }
    }
    return std::nullopt;
}

Result<TuningKey> find_key(std::string_view name, const Declarations& declared) {
    if (const TuningKey* key = find_tuning_key(name)) {
        return *key;
    }
    const std::size_t dot = name.find('.');
    const std::optional<std::uint32_t> weapon = index_named(declared.weapons, name.substr(0, dot));
    if (weapon && dot != std::string_view::npos) {
        const std::string_view own = name.substr(dot + 1);
        if (const auto key = weapon_key(own, built_in_weapon_names.size() + *weapon)) {
            return *key;
        }
        return fail("a weapon has no " + unknown_name("key", own, weapon_key_names()));
    }
    std::vector<std::string_view> known;
    for (const TuningKey& key : tuning_keys()) {
        known.push_back(key.name);
    }
    return fail("there is no " + unknown_name("tuning key", name, known));
}

Result<std::vector<Tuning>> declared_tunings(const Runtime& runtime) {
    const Declarations& declared = runtime.declared;
    Tuning own = runtime.scene.tuning;
    for (const DeclaredMove& move : declared.moves) {
        own.moves.push_back(move.traits);
    }
    own.weapons.resize(own.weapons.size() + declared.weapons.size(), default_tuning().weapons[0]);
    for (std::size_t i = 0; i < declared.weapons.size(); ++i) {
        const TuningChanges& weapon = declared.weapons[i];
        const Result<> applied = apply(weapon, weapon.name + ".", declared, own).and_then([&] {
            return check_tuning(own);
        });
        if (!applied) {
            return fail_at(runtime.weapon_lines[i], applied.error());
        }
    }
    std::vector<Tuning> tunings{at_tick_rate(own, runtime.scene.tick_rate)};
    for (std::size_t i = 0; i < declared.classes.size(); ++i) {
        Tuning changed = own;
        const Result<> applied = apply(declared.classes[i], "", declared, changed).and_then([&] {
            return check_tuning(changed);
        });
        if (!applied) {
            return fail_at(runtime.class_lines[i], applied.error());
        }
        tunings.push_back(at_tick_rate(changed, runtime.scene.tick_rate));
    }
    return tunings;
}

}  // namespace footfall::script
