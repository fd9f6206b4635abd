#include "tools/lib/scenario/check_table.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/state/game_fields.hpp"
#include "tools/lib/game/toml_value.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/report/trace.hpp"

namespace footfall::scenario {
namespace {

using Path = std::vector<std::string>;

constexpr auto expectation_keys =
    std::to_array<std::string_view>({"tick", "until", "player", "entity", "prop", "count", "within",
                                     "event", "no_event", "trigger", "fields", "min", "max"});

/// A key whose value is not a table with more keys.
struct Leaf {
    TableReader& table;
    const toml::key& key;
    Relation relation;
    Path path;  ///< From the expectation, or from its `min` or `max`.

    const toml::node& node() const { return *table.table().get(key.str()); }
    std::string name() const { return fmt::format("{}", fmt::join(path, ".")); }
    void refuse(std::string_view cause) const {
        table.refuse(key.str(), fmt::format("{} {}", io::printable(name()), cause));
    }
};

Value written_value(const Leaf& leaf) {
    Result<Value> value = game::value_from(leaf.node());
    if (!value) {
        leaf.table.note(value.error());
    }
    return std::move(value).value_or(Value{});
}

/// `inf` leaves one part of a vector unbounded. A `count` of 0 takes any number of numbers.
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

Value read_built_in(const Leaf& leaf, const Field& field, const Declarations& declared) {
    const toml::node& node = leaf.node();
    const std::string_view key = leaf.key.str();
    if (leaf.relation != Relation::equal) {
        if (report::is_named(field) || field.type == FieldType::flag ||
            field.type == FieldType::reference) {
            leaf.refuse("is not a number, so it has no bounds");
        }
        return read_bound(leaf, field.words);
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

/// `items` is what follows the field's name: nothing, or the number of one item of an array.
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
        return read_bound(leaf, field.count == 1 ? 0 : field.words());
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

class CheckReader {
public:
    CheckReader(const Declarations& declared, Subject subject)
        : declared_{declared}, subject_{subject} {}

    /// Reads the keys of a table that stands for the fields whose names begin with `prefix`.
    void read(TableReader& table, Relation relation, const Path& prefix) {
        for (const auto& [key, node] : table.table()) {
            const bool at_top = prefix.empty() && relation == Relation::equal;
            if (at_top && std::ranges::count(expectation_keys, key.str()) > 0) {
                continue;
            }
            Leaf leaf{table, key, relation, prefix};
            leaf.path.emplace_back(key.str());
            if (node.is_table() && !node.as_table()->empty() && built_in(leaf.name()) == nullptr) {
                TableReader inner = table.nested(*node.as_table());
                read(inner, relation, leaf.path);
            } else if (std::optional<FieldCheck> check = check_of(leaf)) {
                check->name = leaf.name();
                check->relation = relation;
                checks.push_back(std::move(*check));
            } else {
                const Path names = known_names();
                const std::vector<std::string_view> known{names.begin(), names.end()};
                table.refuse(key.source(), io::unknown("key", leaf.name(), known));
            }
        }
    }

    std::vector<FieldCheck> checks;

private:
    std::span<const Field> own_fields() const {
        return subject_.is_prop() ? fields_of<Prop>() : fields_of<Player>();
    }

    const Field* built_in(std::string_view name) const {
        const std::span<const Field> fields = own_fields();
        const auto field = std::ranges::find(fields, name, &Field::name);
        return field != fields.end() && !field->internal && !subject_.is_entity() ? &*field
                                                                                  : nullptr;
    }

    /// The layouts that the subject may have: an entity's kind is not known until it exists.
    std::vector<const Layout*> own_layouts() const {
        if (subject_.is_prop()) {
            return {};
        }
        if (!subject_.is_entity()) {
            return {&declared_.player};
        }
        std::vector<const Layout*> layouts;
        for (std::size_t kind = 0; kind < declared_.kinds.size(); ++kind) {
            if (subject_.sort == Subject::Sort::entity || kind == subject_.id) {
                layouts.push_back(&declared_.kinds[kind].layout);
            }
        }
        return layouts;
    }

    std::optional<FieldCheck> check_of(const Leaf& leaf) const {
        if (const Field* field = built_in(leaf.name())) {
            return FieldCheck{.source = subject_.is_prop() ? Source::prop : Source::built_in,
                              .field = field,
                              .expected = read_built_in(leaf, *field, declared_)};
        }
        // A trace has the script's fields under `game`, which may be left out.
        std::span<const std::string> path = leaf.path;
        path = path.subspan(path.size() > 1 && path[0] == "game" ? 1 : 0);
        const auto declared_check = [&](Source source, const DeclaredField& field) {
            return FieldCheck{.source = source,
                              .path = {path.begin(), path.end()},
                              .expected = read_declared(leaf, field, path.subspan(1))};
        };
        for (const Layout* layout : own_layouts()) {
            if (const DeclaredField* field = layout->find(path[0])) {
                return declared_check(subject_.is_entity() ? Source::entity : Source::player,
                                      *field);
            }
        }
        if (leaf.name() == "surface" && !subject_.is_entity() && !subject_.is_prop()) {
            if (!leaf.node().is_string() || leaf.relation != Relation::equal) {
                leaf.refuse("must be a surface's name, or \"none\"");
            }
            const Value value = written_value(leaf);
            return FieldCheck{.source = Source::surface,
                              .expected = value == Value{std::string{"none"}} ? Value{} : value};
        }
        if (path[0] == "result") {
            const Value value =
                leaf.relation == Relation::equal ? written_value(leaf) : read_bound(leaf, 0);
            return FieldCheck{.source = Source::result,
                              .path = {path.begin() + 1, path.end()},
                              .expected = value == Value{std::string{"none"}} ? Value{} : value};
        }
        if (path.size() == 1 && path[0] == "finished") {
            if (!leaf.node().is_boolean() || leaf.relation != Relation::equal) {
                leaf.refuse("must be true or false");
            }
            return FieldCheck{.source = Source::finished,
                              .expected = {leaf.node().value_or(false)}};
        }
        path = path.subspan(path.size() > 1 && path[0] == "match" ? 1 : 0);
        const DeclaredField* field = declared_.match.find(path[0]);
        return field != nullptr ? std::optional{declared_check(Source::match, *field)}
                                : std::nullopt;
    }

    Path known_names() const {
        Path names{expectation_keys.begin(), expectation_keys.end()};
        for (const Field& field : own_fields()) {
            if (built_in(field.name) != nullptr) {
                names.emplace_back(field.name);
            }
        }
        for (const Layout* layout : own_layouts()) {
            for (const DeclaredField& field : layout->fields) {
                names.insert(names.end(), {field.name, "game." + field.name});
            }
        }
        for (const DeclaredField& field : declared_.match.fields) {
            names.push_back("match." + field.name);
        }
        names.insert(names.end(), {"surface", "result", "finished"});
        return names;
    }

    const Declarations& declared_;
    Subject subject_;
};

}  // namespace

std::vector<FieldCheck> read_checks(TableReader& table, const Declarations& declared,
                                    Subject subject) {
    CheckReader reader{declared, subject};
    reader.read(table, Relation::equal, {});
    for (const auto& [key, relation] : {std::pair{"min", Relation::min}, {"max", Relation::max}}) {
        if (const toml::table* bounds = table.table()[key].as_table()) {
            TableReader inner = table.nested(*bounds);
            reader.read(inner, relation, {});
        } else if (table.has(key)) {
            table.refuse(key, fmt::format("{0} must be a table, as in {0}.health = 50", key));
        }
    }
    std::ranges::stable_sort(reader.checks, {}, [](const FieldCheck& check) {
        return check.field != nullptr ? check.field->first_word : SIZE_MAX;
    });
    return std::move(reader.checks);
}

Table read_built_in_event_fields(TableReader& table) {
    const std::span<const Field> fields = fields_of<Event>();
    std::vector<std::string_view> known;
    std::ranges::transform(fields.subspan(1), std::back_inserter(known), &Field::name);
    Table wanted;
    for (const auto& [key, node] : table.table()) {
        if (std::ranges::count(known, key.str()) == 0) {
            table.refuse(key.source(), key == "name"
                                           ? R"(for a trigger's name, write trigger = "NAME")"
                                           : io::unknown("field", key.str(), known));
            continue;
        }
        const Leaf leaf{table, key, Relation::equal, {std::string{key.str()}}};
        put_value(wanted, key.str(),
                  read_built_in(leaf, *std::ranges::find(fields, key.str(), &Field::name), {}));
    }
    return wanted;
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
