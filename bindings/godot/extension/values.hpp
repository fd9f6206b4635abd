// Dictionaries from GDScript as the C API's arguments, and a script's values as variants.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "bindings/godot/extension/variant.hpp"

namespace footfall::godot {

/// Refuses an integer that does not fit. `what` names it in the refusal.
std::uint32_t to_unsigned(const Variant& integer, const std::string& what);

/// Reads a dictionary of optional arguments. What it returns lasts as long as it does.
class Arguments {
public:
    explicit Arguments(const Variant& dictionary) : dictionary_(dictionary) {}

    /// The type's zero if the key is missing.
    const Variant& get(const char* key, Type type);
    bool has(const char* key) const;
    std::uint32_t get_unsigned(const char* key);
    /// Null if the key is missing or its text is empty.
    const char* get_text(const char* key);

    const char* keep_text(const Variant& text, const std::string& what);
    std::span<const FootfallValue> keep_values(const Variant& dictionary);

    /// Refuses any key that has not been asked for, since it is probably misspelt.
    void refuse_others() const;

private:
    void add_value(const char* name, const Variant& variant, int depth);
    void add_entries(const Variant& dictionary, int depth);

    Variant dictionary_;
    std::vector<std::string> known_keys_;
    std::deque<Variant> variants_;
    std::deque<std::string> texts_;
    std::deque<std::vector<FootfallValue>> value_lists_;
};

/// Takes one value from the front of the list, with all its items.
Variant take_value(std::span<const FootfallValue>& values);

Variant to_dictionary(const FootfallMessage& message);

}  // namespace footfall::godot
