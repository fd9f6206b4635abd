#include "bindings/godot/extension/values.hpp"

#include <algorithm>
#include <utility>

namespace footfall::godot {
namespace {

// A dictionary can contain itself. The library's own limits are lower than these.
constexpr int max_depth = 32;
constexpr std::size_t max_values = 65536;

}  // namespace

std::uint32_t to_unsigned(const Variant& integer, const std::string& what) {
    const std::int64_t value = integer.integer();
    if (!std::in_range<std::uint32_t>(value)) {
        throw Refusal(what + " is " + std::to_string(value) + ", which is out of range");
    }
    return static_cast<std::uint32_t>(value);
}

const Variant& Arguments::get(const char* key, Type type) {
    known_keys_.emplace_back(key);
    return variants_.emplace_back(has(key) ? dictionary_.get(key).as(type, key)
                                           : Variant::of_type(type));
}

bool Arguments::has(const char* key) const {
    return dictionary_.get(key).type() != types::any;
}

std::uint32_t Arguments::get_unsigned(const char* key) {
    return to_unsigned(get(key, types::integer), key);
}

const char* Arguments::get_text(const char* key) {
    const char* text = keep_text(get(key, types::text), key);
    return *text != '\0' ? text : nullptr;
}

const char* Arguments::keep_text(const Variant& text, const std::string& what) {
    return texts_.emplace_back(text.as(types::text, what).text()).c_str();
}

std::span<const FootfallValue> Arguments::keep_values(const Variant& dictionary) {
    value_lists_.emplace_back();
    add_entries(dictionary, 0);
    return value_lists_.back();
}

void Arguments::refuse_others() const {
    for (const Variant& key : dictionary_.keys()) {
        const std::string name = key.as(types::text, "a key").text();
        if (std::ranges::find(known_keys_, name) == known_keys_.end()) {
            std::string message = "unknown key \"" + name + "\"; expected one of:";
            for (const std::string& known : known_keys_) {
                message += " " + known;
            }
            throw Refusal(message);
        }
    }
}

void Arguments::add_entries(const Variant& dictionary, int depth) {
    for (const Variant& key : dictionary.keys()) {
        add_value(keep_text(key, "a key"), dictionary.get(key), depth);
    }
}

void Arguments::add_value(const char* name, const Variant& variant, int depth) {
    std::vector<FootfallValue>& list = value_lists_.back();
    if (depth > max_depth || list.size() >= max_values) {
        throw Refusal("\"" + std::string(name) + "\" is too large, or is nested too deeply");
    }
    switch (variant.type()) {
        case types::any:
            list.push_back({.name = name});
            break;
        case types::boolean:
            list.push_back(
                {.name = name, .type = FOOTFALL_TYPE_BOOL, .integer = variant.boolean() ? 1 : 0});
            break;
        case types::integer:
            list.push_back({.name = name, .type = FOOTFALL_TYPE_INT, .integer = variant.integer()});
            break;
        case types::number:
            list.push_back(
                {.name = name, .type = FOOTFALL_TYPE_NUMBER, .number = variant.number()});
            break;
        case types::text:
        case types::name:
            list.push_back(
                {.name = name, .type = FOOTFALL_TYPE_TEXT, .text = keep_text(variant, name)});
            break;
        case types::vector:
            list.push_back({.name = name, .type = FOOTFALL_TYPE_VEC3, .vector = variant.vector()});
            break;
        case types::array: {
            const auto count = static_cast<std::uint32_t>(variant.size());
            list.push_back({.name = name, .type = FOOTFALL_TYPE_LIST, .count = count});
            for (std::uint32_t index = 0; index < count; ++index) {
                add_value(name, variant.get(index), depth + 1);
            }
            break;
        }
        case types::dictionary:
            list.push_back({.name = name,
                            .type = FOOTFALL_TYPE_TABLE,
                            .count = static_cast<std::uint32_t>(variant.size())});
            add_entries(variant, depth + 1);
            break;
        default:
            throw Refusal(
                "\"" + std::string(name) + "\" is of the type " + variant.type_name() +
                "; a script takes bool, int, float, String, Vector3, Array and Dictionary");
    }
}

Variant take_value(std::span<const FootfallValue>& values) {
    const FootfallValue& value = values.front();
    values = values.subspan(1);
    switch (value.type) {
        case FOOTFALL_TYPE_BOOL:
            return value.integer != 0;
        case FOOTFALL_TYPE_INT:
        case FOOTFALL_TYPE_PLAYER:
        case FOOTFALL_TYPE_ENTITY:
            return value.integer;
        case FOOTFALL_TYPE_NUMBER:
            return value.number;
        case FOOTFALL_TYPE_TEXT:
            return value.text;
        case FOOTFALL_TYPE_VEC3:
            return value.vector;
        case FOOTFALL_TYPE_LIST: {
            const Variant list = Variant::of_type(types::array);
            for (std::uint32_t item = 0; item < value.count; ++item) {
                list.append(take_value(values));
            }
            return list;
        }
        case FOOTFALL_TYPE_TABLE: {
            const Variant table = Variant::of_type(types::dictionary);
            for (std::uint32_t item = 0; item < value.count; ++item) {
                const Variant key = values.front().name;
                table.set(key, take_value(values));
            }
            return table;
        }
        default:
            return {};
    }
}

Variant to_dictionary(const FootfallMessage& message) {
    const Variant fields = Variant::of_type(types::dictionary);
    for (std::span<const FootfallValue> rest(message.values, message.value_count); !rest.empty();) {
        const Variant key = rest.front().name;
        fields.set(key, take_value(rest));
    }
    return fields;
}

}  // namespace footfall::godot
