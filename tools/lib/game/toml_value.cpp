#include "tools/lib/game/toml_value.hpp"

#include <fmt/format.h>

namespace footfall::game {

Result<Value> value_from(const toml::node& node) {
    if (const toml::table* table = node.as_table()) {
        Table members;
        for (const auto& [key, member] : *table) {
            Result<Value> value = value_from(member);
            if (!value) {
                return value;
            }
            put_value(members, key.str(), std::move(*value));
        }
        return Value{std::move(members)};
    }
    if (const toml::array* array = node.as_array()) {
        List items;
        for (const toml::node& item : *array) {
            Result<Value> value = value_from(item);
            if (!value) {
                return value;
            }
            items.push_back(std::move(*value));
        }
        return Value{std::move(items)};
    }
    switch (node.type()) {
        case toml::node_type::boolean:
            return Value{node.as_boolean()->get()};
        case toml::node_type::integer:
            return Value{node.as_integer()->get()};
        case toml::node_type::string:
            return Value{node.as_string()->get()};
        case toml::node_type::floating_point:
            return io::number_of(node, "a number").map([](double number) { return Value{number}; });
        default:
            return io::fail_at(node.source(), "a script takes no date or time; put it in quotes");
    }
}

Result<Table> table_from(const toml::node& node, std::string_view name) {
    if (!node.is_table()) {
        return io::fail_at(node.source(),
                           fmt::format("{} must be a table, such as {{ team = 1 }}, not {}", name,
                                       io::kind_of(node)));
    }
    return value_from(node).and_then([&](Value&& value) -> Result<Table> {
        Table& table = std::get<Table>(value.data);
        if (const Result<> checked = check_table(table); !checked) {
            return io::fail_at(node.source(), fmt::format("{}: {}", name, checked.error().message));
        }
        return std::move(table);
    });
}

}  // namespace footfall::game
