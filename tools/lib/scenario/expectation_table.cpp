#include "tools/lib/scenario/expectation_table.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/lib/io/text.hpp"

namespace footfall::scenario {
namespace {

constexpr auto expectation_keys =
    std::to_array<std::string_view>({"tick", "until", "player", "within", "event"});

FieldCheck read_check(TableReader& table, std::string_view key, const Field& field) {
    const toml::node& node = *table.table().get(key);
    if (field.type == FieldType::choice) {
        const std::size_t index = *table.choice(key, field.choices);
        const std::string_view choice = field.choices[index];
        return {&field,
                {static_cast<double>(index)},
                choice == "none" ? "null" : fmt::format("\"{}\"", choice)};
    }
    if (field.type == FieldType::flag) {
        if (!node.is_boolean()) {
            table.refuse(key, fmt::format("{} must be true or false, not {}", field.name,
                                          io::kind_of(node)));
        }
        const bool value = node.value_or(false);
        return {&field, {value ? 1.0 : 0.0}, fmt::format("{}", value)};
    }
    if (field.type == FieldType::reference && node.value_exact<std::string>() == "none") {
        return {&field, {0}, "null"};
    }
    if (field.words > 1) {
        const std::vector<double> numbers = table.numbers(key, field.words);
        return {&field, numbers, fmt::format("[{}]", fmt::join(numbers, ", "))};
    }
    const double number = field.type == FieldType::real
                              ? *table.number(key, {})
                              : static_cast<double>(*table.whole(key, 0, UINT32_MAX));
    return {&field, {number}, fmt::format("{}", number)};
}

/// Reads the keys of a table that stands for the fields whose names begin with `prefix`.
void read_checks(TableReader& table, const std::string& prefix, std::vector<FieldCheck>& checks) {
    const std::span<const Field> fields = fields_of<Player>();
    for (const auto& [key, node] : table.table()) {
        const std::string name = prefix + std::string{key.str()};
        const auto field = std::ranges::find(fields, name, &Field::name);
        if (field != fields.end() && !field->internal) {
            checks.push_back(read_check(table, key.str(), *field));
        } else if (std::ranges::count(expectation_keys, name) > 0) {
            continue;
        } else if (node.is_table() && !node.as_table()->empty()) {
            TableReader inner = table.nested(*node.as_table());
            read_checks(inner, name + ".", checks);
        } else {
            std::vector<std::string_view> known{expectation_keys.begin(), expectation_keys.end()};
            for (const Field& shown : fields) {
                if (!shown.internal) {
                    known.push_back(shown.name);
                }
            }
            table.refuse(key.source(), io::unknown("key", name, known));
        }
    }
}

}  // namespace

Expectation read_expectation(TableReader& table, const Scenario& scenario) {
    Expectation expectation{.line = table.table().source().begin.line};
    read_checks(table, "", expectation.fields);
    std::ranges::sort(expectation.fields, {}, &FieldCheck::field);

    const auto players = static_cast<std::int64_t>(scenario.player_count());
    table.require({"tick"});
    if (players == 0) {
        table.refuse("player", "an expectation needs a [[player]]");
    } else if (players > 1) {
        table.require({"player"});
    }
    const auto last_tick = static_cast<std::int64_t>(scenario.ticks) - 1;
    const std::int64_t tick = table.whole("tick", 0, last_tick).value_or(0);
    expectation.tick = tick;
    expectation.until = table.whole("until", tick, last_tick).value_or(tick);
    expectation.player = static_cast<PlayerId>(table.whole("player", 1, players).value_or(1));
    expectation.within = table.number("within", {0, 1e9}).value_or(default_within);
    if (const auto event = table.choice("event", event_names)) {
        expectation.event = static_cast<EventType>(*event);
    }
    if (expectation.fields.empty() && !expectation.event) {
        table.refuse("", "this expectation names no field and no event, so it checks nothing");
    }
    return expectation;
}

}  // namespace footfall::scenario
