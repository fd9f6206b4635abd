// Godot's Variant, in which every value crosses between GDScript and the library.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "bindings/godot/extension/engine.hpp"
#include "client/capi/footfall.h"

namespace footfall::godot {

namespace types {
constexpr Type any = GDEXTENSION_VARIANT_TYPE_NIL;
constexpr Type boolean = GDEXTENSION_VARIANT_TYPE_BOOL;
constexpr Type integer = GDEXTENSION_VARIANT_TYPE_INT;
constexpr Type number = GDEXTENSION_VARIANT_TYPE_FLOAT;
constexpr Type text = GDEXTENSION_VARIANT_TYPE_STRING;
constexpr Type name = GDEXTENSION_VARIANT_TYPE_STRING_NAME;
constexpr Type vector = GDEXTENSION_VARIANT_TYPE_VECTOR3;
constexpr Type rotation = GDEXTENSION_VARIANT_TYPE_QUATERNION;
constexpr Type object = GDEXTENSION_VARIANT_TYPE_OBJECT;
constexpr Type dictionary = GDEXTENSION_VARIANT_TYPE_DICTIONARY;
constexpr Type array = GDEXTENSION_VARIANT_TYPE_ARRAY;
constexpr Type bytes = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
constexpr Type indices = GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY;
constexpr Type vectors = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY;
}  // namespace types

/// Why a call from GDScript failed. It never leaves the extension.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Throws the library's last error, unless the result is FOOTFALL_OK.
void check(FootfallResult result);

class Variant {
public:
    Variant();
    Variant(bool value);
    Variant(double value);
    Variant(const char* text);
    Variant(FootfallVec3 value);
    Variant(FootfallQuat value);
    template <std::integral Integer>
    Variant(Integer value) {
        auto wide = static_cast<std::int64_t>(value);
        engine().wrap[types::integer](storage_.data(), &wide);
    }
    Variant(const Variant& other);
    Variant& operator=(const Variant& other);
    ~Variant();

    /// Zero, or empty.
    static Variant of_type(Type type);
    static Variant copy_of(GDExtensionConstVariantPtr variant);
    static Variant name(const char* text);
    static Variant dictionary(std::initializer_list<std::pair<const char*, Variant>> entries);
    /// A packed array of bytes, indices or vectors.
    static Variant packed(Type type, std::span<const std::byte> memory);

    Type type() const;
    std::string type_name() const;
    /// Converts as GDScript would for a typed parameter. `what` names the value in the refusal.
    Variant as(Type wanted, const std::string& what) const;

    /// Each of these needs a variant of that very type.
    bool boolean() const;
    std::int64_t integer() const;
    double number() const;
    FootfallVec3 vector() const;
    std::string text() const;
    /// A packed array's items.
    std::span<std::byte> memory() const;
    /// The value itself, where Godot's interface asks for a String or a StringName.
    void* contents() const;

    /// A dictionary's entry, an array's item or an object's property. Nil if there is none.
    Variant get(const Variant& key) const;
    void set(const Variant& key, const Variant& value) const;
    void append(const Variant& item) const;
    std::int64_t size() const;
    std::vector<Variant> keys() const;

    void copy_to(GDExtensionVariantPtr variant) const;

private:
    Variant call(const char* method, const Variant* argument = nullptr) const;

    // The size is that of a build of Godot with single precision. Like any handle, a constant one
    // can still change what it refers to.
    alignas(8) mutable std::array<std::byte, 24> storage_{};
};

}  // namespace footfall::godot
