#include "tools/lib/scenario/check_table.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "sim/state/game_fields.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/scenario/check_value.hpp"

namespace footfall::scenario {
namespace {

using Path = std::vector<std::string>;

constexpr auto expectation_keys =
    std::to_array<std::string_view>({"tick", "until", "player", "entity", "prop", "count", "within",
                                     "event", "no_event", "trigger", "fields", "min", "max"});

std::span<const std::string> without_prefix(std::span<const std::string> path,
                                            std::string_view prefix) {
    return path.subspan(path.size() > 1 && path[0] == prefix ? 1 : 0);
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
            if (node.is_table() && !node.as_table()->empty() && !is_one_value(leaf)) {
                TableReader inner = table.nested(*node.as_table());
                read(inner, relation, leaf.path);
            } else if (std::optional<FieldCheck> check = check_of(leaf)) {
                check->name = leaf.name();
                check->relation = relation;
                checks.push_back(std::move(*check));
            } else {
                const Path names = known_names(relation);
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

    /// One of the script's fields, and the key's path from that field's name on.
    struct Declared {
        Source source;
        const DeclaredField* field;  ///< Null if there is none of that name.
        std::span<const std::string> path;
    };

    /// A trace has the script's fields under `game`, which may be left out. So may `match`.
    Declared find_declared(const Leaf& leaf) const {
        std::span<const std::string> path = without_prefix(leaf.path, "game");
        for (const Layout* layout : own_layouts()) {
            if (const DeclaredField* field = layout->find(path[0])) {
                return {subject_.is_entity() ? Source::entity : Source::player, field, path};
            }
        }
        path = without_prefix(path, "match");
        return {Source::match, declared_.match.find(path[0]), path};
    }

    /// Whether a table under this key is a field's value, and not more keys.
    bool is_one_value(const Leaf& leaf) const {
        const Declared found = find_declared(leaf);
        return built_in(leaf.name()) != nullptr ||
               (leaf.relation != Relation::equal && found.field != nullptr &&
                found.field->type == DeclaredType::vec3 && found.field->count == 0);
    }

    std::optional<FieldCheck> check_of(const Leaf& leaf) const {
        if (const Field* field = built_in(leaf.name())) {
            return FieldCheck{.source = subject_.is_prop() ? Source::prop : Source::built_in,
                              .field = field,
                              .expected = read_built_in(leaf, *field, declared_)};
        }
        const Declared found = find_declared(leaf);
        if (found.source == Source::match) {
            if (std::optional<FieldCheck> check = special_check_of(leaf)) {
                return check;
            }
        }
        if (found.field == nullptr) {
            return std::nullopt;
        }
        return FieldCheck{.source = found.source,
                          .path = {found.path.begin(), found.path.end()},
                          .expected = read_declared(leaf, *found.field, found.path.subspan(1))};
    }

    /// `fell_out` and `can_reach`.
    static std::optional<FieldCheck> level_check_of(const Leaf& leaf) {
        if (leaf.name() == "fell_out") {
            if (!leaf.node().is_boolean() || leaf.relation != Relation::equal) {
                leaf.refuse("must be true or false");
            }
            return FieldCheck{.source = Source::fell_out,
                              .expected = {leaf.node().value_or(false)}};
        }
        if (leaf.name() != "can_reach") {
            return std::nullopt;
        }
        if (leaf.relation != Relation::equal || !leaf.table.has("tick") ||
            leaf.table.has("until")) {
            leaf.refuse("is a search from one moment, so it needs a tick and no until");
        }
        List place;
        for (const double number : leaf.table.numbers(leaf.key.str(), 3)) {
            place.push_back({number});
        }
        return FieldCheck{.source = Source::can_reach, .expected = {std::move(place)}};
    }

    /// Those and `surface`, `result` and `finished`, which are in no list of fields.
    std::optional<FieldCheck> special_check_of(const Leaf& leaf) const {
        const std::span<const std::string> path = without_prefix(leaf.path, "game");
        if (leaf.name() == "surface" && !subject_.is_entity() && !subject_.is_prop()) {
            if (!leaf.node().is_string() || leaf.relation != Relation::equal) {
                leaf.refuse("must be a surface's name, or \"none\"");
            }
            const Value value = written_value(leaf);
            return FieldCheck{.source = Source::surface,
                              .expected = value == Value{std::string{"none"}} ? Value{} : value};
        }
        if (std::optional<FieldCheck> check =
                subject_.is_entity() || subject_.is_prop() ? std::nullopt : level_check_of(leaf)) {
            return check;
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
        return std::nullopt;
    }

    Path known_names(Relation relation) const {
        Path names;
        if (relation == Relation::equal) {
            names.assign(expectation_keys.begin(), expectation_keys.end());
        }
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
        names.insert(names.end(), {"surface", "fell_out", "can_reach", "result", "finished"});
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

}  // namespace footfall::scenario
