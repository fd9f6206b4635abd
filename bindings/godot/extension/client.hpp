// The class FootfallClient, as GDScript sees it: an instance's state, and the table of methods.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "bindings/godot/extension/variant.hpp"

namespace footfall::godot {

struct Client {
    std::string last_error;
    Variant log = Variant::of_type(types::array);
    /// Making a StringName takes a lock and a search, so those of each frame are kept.
    std::unordered_map<std::string_view, Variant> names;
    std::unique_ptr<FootfallClient, void (*)(FootfallClient*)> handle{nullptr, footfall_close};

    /// Refuses if nothing is open.
    FootfallClient* open() const;
    /// `text` must last as long as the program.
    const Variant& name(const char* text);
    FootfallStatus status() const;
};

/// One call's arguments, which have the types that the method declares.
using Call = std::span<const Variant>;

struct Parameter {
    const char* name;
    Type type;
};

/// One that throws a Refusal returns its result type's zero, and sets the last error.
struct Method {
    const char* name;
    Type result;
    std::vector<Parameter> parameters;
    Variant (*function)(Client&, Call);
};

/// Opening, input and updating.
std::span<const Method> session_methods();
/// The last update's picture.
std::span<const Method> view_methods();
/// The level, the tuning and the game's script.
std::span<const Method> scene_methods();

/// Calls a getter of the C API, whose last argument is the struct that it fills.
template <class Struct, class Getter, class... Keys>
Struct fetch(const Client& client, Getter getter, Keys... keys) {
    Struct filled{.size = sizeof(Struct)};
    check(getter(client.open(), keys..., &filled));
    return filled;
}

/// An array of `item(0)`, `item(1)` and so on.
template <class Item>
Variant array_of(std::uint32_t count, Item item) {
    const Variant array = Variant::of_type(types::array);
    for (std::uint32_t index = 0; index < count; ++index) {
        array.append(item(index));
    }
    return array;
}

}  // namespace footfall::godot
