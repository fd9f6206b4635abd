#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "sim/state/value.hpp"

namespace footfall::importer::gltf {

inline constexpr std::size_t max_json_depth = 128;
inline constexpr std::size_t max_json_values = 10'000'000;

/// Applies the limits above before it builds anything.
std::shared_ptr<const nlohmann::json> parse_json(std::string_view text);

/// A part of a JSON document that knows where it is. Asking it for what it does not hold refuses
/// the file, with a message such as "nodes[3].mesh must be a whole number".
class Value {
public:
    Value(const nlohmann::json* json, std::string where) : json_{json}, where_{std::move(where)} {}

    /// Whether it is there at all.
    explicit operator bool() const { return json_ != nullptr; }
    const std::string& where() const { return where_; }

    /// A member, which may be absent, as are all those of an absent object.
    Value operator[](std::string_view key) const;

    /// An absent list is empty.
    std::size_t size() const;
    Value item(std::size_t index) const;
    auto items() const {
        return std::views::iota(std::size_t{0}, size()) |
               std::views::transform([list = *this](std::size_t i) { return list.item(i); });
    }

    /// The first few names of an object's members. Anything else has none.
    std::vector<std::string_view> keys(std::size_t most) const;

    bool is_object() const;
    bool is_list() const;
    bool is_text() const;
    bool is_number() const;

    /// Without a fallback, these require the value to be there.
    double number(std::optional<double> fallback = {}) const;
    std::uint32_t whole(std::optional<std::uint32_t> fallback = {}) const;
    std::string_view text(std::optional<std::string_view> fallback = {}) const;
    bool flag() const;

    /// A list of as many numbers as the fallback has.
    std::vector<double> numbers(std::vector<double> fallback) const;

    /// This number, as an index into the list.
    std::size_t index_into(const Value& list) const;
    Value item_of(const Value& list) const { return list.item(index_into(list)); }

    /// Adds the members of an object that the table lacks, and returns false if it had to leave any
    /// out for a table's limits. All that it reads is taken from `room`, which ends the reading.
    bool add_members_to(Table& table, std::size_t& room) const;

    [[noreturn]] void reject(std::string_view cause) const;

private:
    void require(bool holds, std::string_view kind) const;

    const nlohmann::json* json_;
    std::string where_;
};

}  // namespace footfall::importer::gltf
