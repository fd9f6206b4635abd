#include "sim/state/declarations.hpp"

namespace footfall {
namespace {

std::string_view name_in(const std::string& name) {
    return name;
}

std::string_view name_in(const auto& declaration) {
    return declaration.name;
}

std::string_view name_at(std::size_t number, std::span<const std::string_view> built_in,
                         std::size_t first_declared, const auto& declared) {
    if (number < built_in.size()) {
        return built_in[number];
    }
    const bool known = number >= first_declared && number - first_declared < declared.size();
    return known ? name_in(declared[number - first_declared]) : "";
}

template <class Enum>
std::optional<Enum> enumerator_named(std::string_view name,
                                     std::span<const std::string_view> built_in,
                                     std::size_t first_declared, const auto& declared) {
    for (std::size_t i = 0; i < built_in.size(); ++i) {
        if (built_in[i] == name) {
            return static_cast<Enum>(i);
        }
    }
    for (std::size_t i = 0; i < declared.size(); ++i) {
        if (name_in(declared[i]) == name) {
            return static_cast<Enum>(first_declared + i);
        }
    }
    return std::nullopt;
}

const DeclaredField* single_field(const Layout& layout, std::string_view name, DeclaredType type) {
    const DeclaredField* field = layout.find(name);
    return field != nullptr && field->type == type && field->count == 0 ? field : nullptr;
}

}  // namespace

const DeclaredField* Layout::find(std::string_view name) const {
    const std::optional<std::uint32_t> index = index_named(fields, name);
    return index ? &fields[*index] : nullptr;
}

const DeclaredField& Layout::add(DeclaredField field) {
    field.first_word = width();
    defaults.resize(defaults.size() + field.words());
    return fields.emplace_back(std::move(field));
}

const DeclaredField* owner_field(const EntityKind& kind) {
    return single_field(kind.layout, "owner", DeclaredType::player);
}

const DeclaredField* team_field(const EntityKind& kind) {
    return single_field(kind.layout, "team", DeclaredType::integer);
}

std::string_view name_of(State state, const Declarations& declared) {
    return name_at(static_cast<std::size_t>(state), state_names, first_script_state,
                   declared.moves);
}

std::string_view name_of(EventType type, const Declarations& declared) {
    return name_at(static_cast<std::size_t>(type), event_names, first_script_event,
                   declared.events);
}

std::string_view name_of(Button button, const Declarations& declared) {
    return name_at(static_cast<std::size_t>(button), button_names, first_script_button,
                   declared.buttons);
}

std::string_view weapon_name(std::uint8_t weapon, const Declarations& declared) {
    return weapon == 0 ? ""
                       : name_at(weapon - 1U, built_in_weapon_names, built_in_weapon_names.size(),
                                 declared.weapons);
}

std::string_view class_name(std::uint8_t player_class, const Declarations& declared) {
    return name_at(player_class, {}, 1, declared.classes);
}

std::optional<State> state_named(std::string_view name, const Declarations& declared) {
    return enumerator_named<State>(name, state_names, first_script_state, declared.moves);
}

std::optional<EventType> event_named(std::string_view name, const Declarations& declared) {
    return enumerator_named<EventType>(name, event_names, first_script_event, declared.events);
}

std::optional<Button> button_named(std::string_view name, const Declarations& declared) {
    return enumerator_named<Button>(name, button_names, first_script_button, declared.buttons);
}

State built_in_state(State state, const Declarations& declared) {
    if (!is_scripted(state)) {
        return state;
    }
    const std::size_t index = script_index(state);
    return index < declared.moves.size() ? declared.moves[index].looks_like : State::idle;
}

const Signal* declared_event(EventType type, const Declarations& declared) {
    const bool known = is_scripted(type) && script_index(type) < declared.events.size();
    return known ? &declared.events[script_index(type)] : nullptr;
}

}  // namespace footfall
