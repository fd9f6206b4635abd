#include "tools/lib/scenario/check_value.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/lib/game/toml_value.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/report/trace.hpp"

namespace footfall::scenario {
namespace {

constexpr auto vector_axes = std::to_array<std::string_view>({"x", "y", "z"});

/// As `read_bound`, or by axis: `min.position.y = -1` leaves x and z open.
Value read_vector_bound(const Leaf& leaf) {
    const toml::table* axes = leaf.node().as_table();
    if (axes == nullptr || axes->empty()) {
        if (!leaf.node().is_array()) {
            leaf.refuse(fmt::format("must be a list of 3 numbers; to bound one axis, write {}.y",
                                    io::printable(leaf.name())));
        }
        return read_bound(leaf, vector_axes.size());
    }
    TableReader table = leaf.table.nested(*axes);
    table.allow_only({"x", "y", "z"});
    const double open = leaf.relation == Relation::min ? -HUGE_VAL : HUGE_VAL;
    List bounds;
    bounds.reserve(vector_axes.size());
    for (const std::string_view axis : vector_axes) {
        bounds.push_back({table.number(axis, {}).value_or(open)});
    }
    return {std::move(bounds)};
}

Value read_name(const Leaf& leaf, const Field& field, const Declarations& declared) {
    std::vector<std::string_view> names{field.choices.begin(), field.choices.end()};
    if (field.name == "class") {
        names.emplace_back("none");
        for (const auto& player_class : declared.classes) {
            names.push_back(player_class.name);
        }
    } else if (field.name == "state") {
        for (const DeclaredMove& move : declared.moves) {
            names.push_back(move.name);
        }
    }
    const std::string_view name = names[*leaf.table.choice(leaf.key.str(), names)];
    return name == "none" ? Value{} : Value{std::string{name}};
}

Value read_weapon(const Leaf& leaf, const Declarations& declared) {
    std::vector<std::string_view> names{"none"};
    names.insert(names.end(), built_in_weapon_names.begin(), built_in_weapon_names.end());
    for (const auto& weapon : declared.weapons) {
        names.push_back(weapon.name);
    }
    return {static_cast<std::int64_t>(*leaf.table.choice(leaf.key.str(), names))};
}

}  // namespace

std::string Leaf::name() const {
    return fmt::format("{}", fmt::join(path, "."));
}

void Leaf::refuse(std::string_view cause) const {
    table.refuse(key.str(), fmt::format("{} {}", io::printable(name()), cause));
}

Value written_value(const Leaf& leaf) {
    Result<Value> value = game::value_from(leaf.node());
    if (!value) {
        leaf.table.note(value.error());
    }
    return std::move(value).value_or(Value{});
}

Value read_bound(const Leaf& leaf, std::size_t count) {
    const auto number = [&](const toml::node& node) {
        const double value = node.is_number() ? node.value_or(0.0) : NAN;
        if (std::isnan(value)) {
            leaf.refuse("must be bounded by numbers");
        }
        return Value{value};
    };
    const toml::array* items = leaf.node().as_array();
    if (count > 0 && (items != nullptr ? items->size() : 0) != (count > 1 ? count : 0)) {
        leaf.refuse(count > 1 ? fmt::format("must be a list of {} numbers", count)
                              : "must be one number");
    }
    if (items == nullptr) {
        return number(leaf.node());
    }
    List bounds;
    for (const toml::node& item : *items) {
        bounds.push_back(number(item));
    }
    return {std::move(bounds)};
}

Value read_built_in(const Leaf& leaf, const Field& field, const Declarations& declared) {
    const toml::node& node = leaf.node();
    const std::string_view key = leaf.key.str();
    if (leaf.relation != Relation::equal) {
        if (report::is_named(field) || field.type == FieldType::flag ||
            field.type == FieldType::reference) {
            leaf.refuse("is not a number, so it has no bounds");
        }
        return field.words == vector_axes.size() ? read_vector_bound(leaf)
                                                 : read_bound(leaf, field.words);
    }
    if (report::is_named(field)) {
        return read_name(leaf, field, declared);
    }
    if (field.name == "weapon" && node.is_string()) {
        return read_weapon(leaf, declared);
    }
    if (field.type == FieldType::flag) {
        if (!node.is_boolean()) {
            leaf.refuse(fmt::format("must be true or false, not {}", io::kind_of(node)));
        }
        return {node.value_or(false)};
    }
    if (field.words > 1) {
        List numbers;
        for (const double number : leaf.table.numbers(key, field.words)) {
            numbers.push_back({number});
        }
        return {std::move(numbers)};
    }
    if (field.type == FieldType::real) {
        return {*leaf.table.number(key, {})};
    }
    const bool refers = field.type == FieldType::reference;
    const std::int64_t whole = refers && node.value_exact<std::string>() == "none"
                                   ? 0
                                   : *leaf.table.whole(key, 0, UINT32_MAX);
    return refers && whole == 0 ? Value{} : Value{whole};
}

Value read_declared(const Leaf& leaf, DeclaredField field, std::span<const std::string> items) {
    if (!items.empty()) {
        std::uint32_t item = 0;
        std::from_chars(items[0].data(), items[0].data() + items[0].size(), item);
        if (items.size() > 1 || items[0] != std::to_string(item) || item < 1 ||
            item > field.count) {
            leaf.refuse(
                field.count == 0
                    ? fmt::format("names a part of {}, which has none", field.name)
                    : fmt::format("must end with an item's number, from 1 to {}", field.count));
        }
        field.count = 0;
    }
    if (leaf.relation != Relation::equal) {
        const bool is_vector = field.type == DeclaredType::vec3 && field.count == 0;
        if (!is_vector && field.type != DeclaredType::integer &&
            field.type != DeclaredType::number) {
            leaf.refuse("is not a number, so it has no bounds");
        }
        return is_vector ? read_vector_bound(leaf)
                         : read_bound(leaf, field.count == 1 ? 0 : field.words());
    }
    Value value = expected_value(field, written_value(leaf));
    std::vector<std::uint32_t> row(field.first_word + field.words());
    if (const Result<> fits = put_field(field, value, row); !fits) {
        leaf.table.refuse(leaf.key.str(), fits.error().message);
    } else if (field.count > 0 && std::get<List>(value.data).size() != field.count) {
        leaf.refuse("must have " + io::counted(field.count, "item"));
    }
    return value;
}

Value expected_value(const DeclaredField& field, Value written) {
    if (field.type != DeclaredType::player && field.type != DeclaredType::entity) {
        return written;
    }
    if (List* items = std::get_if<List>(&written.data)) {
        for (Value& item : *items) {
            item = expected_value(field, std::move(item));
        }
    }
    return written == Value{std::string{"none"}} ? Value{} : written;
}

}  // namespace footfall::scenario
