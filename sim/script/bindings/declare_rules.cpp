// The declarations that add to the rules: buttons, classes, weapons and moves.

#include <algorithm>

#include "sim/script/arguments.hpp"
#include "sim/script/tunings.hpp"

namespace footfall::script {
namespace {

/// In the order of their keys, since a Lua table keeps none.
void sort_settings(TuningChanges& changes) {
    std::ranges::sort(changes.settings, {}, &Setting::key);
}

float to_setting(Vm& vm, Value value, std::string_view key) {
    vm.charge(1000);
    return value.is_bool() ? static_cast<float>(value.is_true()) : to_float(vm, value, key);
}

void look_up_later(Runtime& runtime, std::function<Result<>()> resolve) {
    runtime.vm.charge(200);
    runtime.late_names.push_back({runtime.vm.where(), std::move(resolve)});
}

void set_combo_later(Runtime& runtime, std::size_t weapon, std::string_view next) {
    look_up_later(runtime, [&runtime, weapon, name = std::string{next}] {
        return find_weapon(name, runtime.declared).map([&](std::uint8_t number) {
            runtime.declared.weapons[weapon].settings.push_back(
                {"combo", static_cast<float>(number)});
        });
    });
}

void read_weapon_key(Runtime& runtime, TuningChanges& weapon, std::string_view key, Value value) {
    constexpr auto kinds = std::to_array<std::string_view>({"projectile", "hitscan", "melee"});
    Vm& vm = runtime.vm;
    if (key == "kind") {
        if (const std::size_t kind = to_choice(vm, value, "`kind`", kinds); kind > 0) {
            weapon.settings.push_back({std::string{kinds.at(kind)}, 1});
        }
    } else if (key == "combo") {
        set_combo_later(runtime, runtime.declared.weapons.size(), vm.to_text(value, "`combo`"));
    } else if (weapon_key(key, 0)) {
        weapon.settings.push_back({std::string{key}, to_setting(vm, value, key)});
    } else {
        std::vector<std::string_view> known = weapon_key_names();
        known.emplace_back("kind");
        vm.raise("a weapon has no " + unknown_name("key", key, known));
    }
}

Value optional_function(Vm& vm, Value rules, const std::string& key) {
    const Value function = vm.get(rules, key);
    if (!function.is_nil() && !function.is_function()) {
        vm.refuse(function, "`" + key + "`", "a function");
    }
    return function;
}

MoveTraits read_traits(Vm& vm, Value rules) {
    constexpr auto parents = std::to_array<std::string_view>({"none", "ground", "air"});
    const auto flag = [&](const std::string& key, bool absent) {
        return to_flag(vm, vm.get(rules, key), "`" + key + "`", absent);
    };
    const auto real = [&](const std::string& key, float absent, int most) {
        const Value value = vm.get(rules, key);
        return value.is_nil() ? absent : to_float(vm, value, "`" + key + "`", 0, most);
    };
    const Value parent = vm.get(rules, "parent");
    return {.parent = static_cast<MoveParent>(
                parent.is_nil() ? 0 : to_choice(vm, parent, "`parent`", parents)),
            .free = flag("free", false),
            .attacks = flag("attacks", true),
            .coasts = flag("coasts", false),
            .shielded = flag("shielded", false),
            .height = real("height", 0, 100),
            .gravity = real("gravity", 1, 10),
            .fastest_fall = real("fastest_fall", 0, 200)};
}

/// The button and the states may be declared after the move.
void read_conditions(Runtime& runtime, Value rules) {
    Vm& vm = runtime.vm;
    const std::size_t move = runtime.moves.size();
    if (const Value button = vm.get(rules, "button"); !button.is_nil()) {
        look_up_later(runtime,
                      [&runtime, move, name = std::string{vm.to_text(button, "`button`")}] {
                          return find_button(name, runtime.declared).map([&](Button found) {
                              runtime.moves[move].button = bit(found);
                          });
                      });
    }
    const Value from = vm.get(rules, "from");
    constexpr auto most = static_cast<std::int64_t>(state_names.size() + max_script_moves);
    if (!from.is_nil() && (!from.is_table() || vm.length(from) == 0 || vm.length(from) > most)) {
        vm.refuse(from, "`from`", "a list of states");
    }
    for (std::int64_t i = 1; from.is_table() && i <= vm.length(from); ++i) {
        const std::string_view state = vm.to_text(vm.get(from, Value{i}), "an item of `from`");
        look_up_later(runtime,
                      [&runtime, move, name = std::string{state.substr(0, max_name_bytes)}] {
                          return find_state(name, runtime.declared).map([&](State found) {
                              runtime.moves[move].from.push_back(found);
                          });
                      });
    }
}

}  // namespace

Value declare_button(Runtime& runtime, Call& call) {
    std::vector<std::string>& buttons = runtime.declared.buttons;
    const std::vector<std::string_view> names{buttons.begin(), buttons.end()};
    std::string name = new_name(runtime.vm, call[0], "button", names,
                                max_buttons - first_script_button, button_names);
    runtime.vm.add_field(runtime.types.buttons, name,
                         static_cast<int>(first_script_button + buttons.size()), Access::read);
    buttons.push_back(std::move(name));
    return {};
}

Value declare_class(Runtime& runtime, Call& call) {
    Vm& vm = runtime.vm;
    std::vector<TuningChanges>& classes = runtime.declared.classes;
    TuningChanges changes{new_name(vm, call[0], "class", names_in(classes), max_declared_kinds)};
    for_each_key(vm, call[1], "the keys of a class", [&](std::string_view key, Value value) {
        if (key.starts_with("prop.")) {
            vm.raise("a class cannot change " + std::string{key} + ", which is not a player's");
        }
        changes.settings.push_back(
            {std::string{key.substr(0, max_name_bytes)}, to_setting(vm, value, key)});
    });
    sort_settings(changes);
    classes.push_back(std::move(changes));
    runtime.class_lines.push_back(vm.where());
    return {};
}

Value declare_weapon(Runtime& runtime, Call& call) {
    Vm& vm = runtime.vm;
    std::vector<TuningChanges>& weapons = runtime.declared.weapons;
    TuningChanges weapon{new_name(vm, call[0], "weapon", names_in(weapons),
                                  max_weapons - built_in_weapon_names.size(),
                                  built_in_weapon_names)};
    for_each_key(vm, call[1], "the keys of a weapon", [&](std::string_view key, Value value) {
        read_weapon_key(runtime, weapon, key, value);
    });
    sort_settings(weapon);
    weapons.push_back(std::move(weapon));
    runtime.weapon_lines.push_back(vm.where());
    return {};
}

Value declare_move(Runtime& runtime, Call& call) {
    Vm& vm = runtime.vm;
    std::vector<DeclaredMove>& moves = runtime.declared.moves;
    DeclaredMove move{
        new_name(vm, call[0], "move", names_in(moves), max_script_moves, state_names)};
    if (move.name == "stand") {
        vm.raise("the move 'stand' is built in; choose another name");
    }
    const Value given = to_options(vm, call.table(1), Owner::move_rules, "a move");
    move.traits = read_traits(vm, given);
    move.looks_like = move.traits.parent == MoveParent::air ? State::fall : State::idle;
    if (const Value look = vm.get(given, "looks_like"); !look.is_nil()) {
        move.looks_like = static_cast<State>(to_choice(vm, look, "`looks_like`", state_names));
    }
    MoveRules rules{.starts = optional_function(vm, given, "starts"),
                    .enter = optional_function(vm, given, "enter"),
                    .update = optional_function(vm, given, "update"),
                    .review = optional_function(vm, given, "review"),
                    .leave = optional_function(vm, given, "leave")};
    if (const Value duration = vm.get(given, "duration"); !duration.is_nil()) {
        const float seconds = to_float(vm, duration, "`duration`", 0, 3600);
        rules.ticks =
            static_cast<std::uint32_t>(std::max<std::int64_t>(1, runtime.ticks_in(seconds)));
    }
    read_conditions(runtime, given);
    runtime.moves.push_back(std::move(rules));
    moves.push_back(std::move(move));
    return {};
}

}  // namespace footfall::script
