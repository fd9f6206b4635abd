#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <string_view>

#include "sim/math/vec.hpp"

namespace footfall::script {

/// Stands for something outside Lua, such as a player. It is a plain value: making one allocates
/// nothing, two are equal if their members are, and it can be a table's key.
struct Handle {
    std::uint16_t type = 0;  ///< From `Vm::add_type`.
    std::uint16_t part = 0;  ///< The host's to use, such as for which array of a player this is.
    std::uint32_t id = 0;
    bool operator==(const Handle&) const = default;
};

/// Any Lua value, to be copied freely. Texts, tables, functions and vectors come from the `Vm`.
/// One that was made during `Vm::run` dies when the outermost `run` returns; any other lasts as
/// long as the `Vm`.
class Value {
public:
    /// Lua's own tags, and two that the sandbox adds.
    enum class Tag : std::uint8_t {
        nil = 0x00,
        no = 0x01,
        yes = 0x11,
        integer = 0x03,
        real = 0x13,
        handle = 0x12,
        vec3 = 0x22,
        short_text = 0x44,
        long_text = 0x54,
        table = 0x45,
        lua_function = 0x46,
        c_function = 0x16,
        c_closure = 0x66,
    };

    Value() = default;
    template <std::same_as<bool> Bool>
    Value(Bool value) : tag_{value ? Tag::yes : Tag::no} {}
    template <std::integral Integer>
        requires(!std::same_as<Integer, bool>)
    Value(Integer value) : bits_{static_cast<std::int64_t>(value)}, tag_{Tag::integer} {}
    template <std::floating_point Real>
    Value(Real value)
        : bits_{std::bit_cast<std::int64_t>(static_cast<double>(value))}, tag_{Tag::real} {}
    Value(Handle value) : bits_{std::bit_cast<std::int64_t>(value)}, tag_{Tag::handle} {}

    bool is_nil() const { return tag_ == Tag::nil; }
    bool is_bool() const { return tag_ == Tag::no || tag_ == Tag::yes; }
    bool is_integer() const { return tag_ == Tag::integer; }
    bool is_number() const { return tag_ == Tag::integer || tag_ == Tag::real; }
    bool is_text() const { return tag_ == Tag::short_text || tag_ == Tag::long_text; }
    bool is_table() const { return tag_ == Tag::table; }
    bool is_vec3() const { return tag_ == Tag::vec3; }
    bool is_handle() const { return tag_ == Tag::handle; }
    bool is_handle(std::uint16_t type) const { return is_handle() && handle().type == type; }
    bool is_function() const {
        return tag_ == Tag::lua_function || tag_ == Tag::c_function || tag_ == Tag::c_closure;
    }
    /// As `if` sees it: anything but nil and false.
    bool is_true() const { return tag_ != Tag::nil && tag_ != Tag::no; }

    // These need a value of the right type. `Vm::to_integer` and its kin check a script's values.
    std::int64_t integer() const { return bits_; }
    double number() const {
        return is_integer() ? static_cast<double>(bits_) : std::bit_cast<double>(bits_);
    }
    Handle handle() const { return std::bit_cast<Handle>(bits_); }
    Vec3 vec3() const;
    std::string_view text() const;

private:
    std::int64_t bits_ = 0;
    Tag tag_ = Tag::nil;
};

}  // namespace footfall::script
