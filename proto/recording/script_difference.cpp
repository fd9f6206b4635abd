#include "proto/recording/script_difference.hpp"

#include <algorithm>
#include <set>

#include "sim/state/game_fields.hpp"

namespace footfall::recording {
namespace {

/// `subject` says whose the tables are. `prefix` goes before each field's name.
void compare_tables(Difference subject, const std::string& prefix, const Table& expected,
                    const Table& actual, std::vector<Difference>& found) {
    std::set<std::string_view> names;
    for (const Table* table : {&expected, &actual}) {
        for (const NamedValue& entry : *table) {
            names.insert(entry.name);
        }
    }
    for (const std::string_view name : names) {
        const Value* before = find_value(expected, name);
        const Value* after = find_value(actual, name);
        if (before == nullptr || after == nullptr || *before != *after) {
            subject.declared = std::make_shared<const DeclaredDifference>(DeclaredDifference{
                prefix + std::string{name}, before != nullptr ? *before : Value{},
                after != nullptr ? *after : Value{}});
            subject.field.name = subject.declared->name;
            found.push_back(subject);
        }
    }
}

Table match_fields(DeclaredWorld side) {
    return table_of(side.declared.match, side.world.game.match);
}

Table outcome(DeclaredWorld side) {
    const GameState& game = side.world.game;
    return {{"result", game.result ? Value{*game.result} : Value{}}};
}

/// Empty if there is no such entity.
Table entity_fields(DeclaredWorld side, EntityId id) {
    const std::optional<EntityPlace> place = find_entity(side.world.game, id);
    if (!place) {
        return {};
    }
    const EntityKind& kind = side.declared.kinds[place->kind];
    Table fields = table_of(kind.layout, side.world.game.entities[place->kind][place->index]);
    put_value(fields, "kind", {kind.name});
    return fields;
}

void compare_script_entities(DeclaredWorld expected, DeclaredWorld actual, std::size_t limit,
                             std::vector<Difference>& found) {
    std::set<EntityId> ids;
    for (const World* world : {&expected.world, &actual.world}) {
        for (const Rows& rows : world->game.entities) {
            ids.insert(rows.ids.begin(), rows.ids.end());
        }
    }
    for (auto id = ids.begin(); id != ids.end() && found.size() < limit; ++id) {
        const Table before = entity_fields(expected, *id);
        const Table after = entity_fields(actual, *id);
        if (before.empty() || after.empty()) {
            compare_tables({"entity", *id}, "", {{"present", {!before.empty()}}},
                           {{"present", {!after.empty()}}}, found);
        } else {
            compare_tables({"entity", *id}, "", before, after, found);
        }
    }
}

Table event_fields(DeclaredWorld side, const Event& event) {
    return table_of(declared_event(event.type, side.declared)->layout,
                    event_row(side.world.game, side.declared, event));
}

Table named(std::string field, std::string_view name) {
    return {{std::move(field), {std::string{name}}}};
}

void compare_script_events(DeclaredWorld expected, DeclaredWorld actual, std::size_t limit,
                           std::vector<Difference>& found) {
    const std::size_t shared = std::min(expected.world.events.size(), actual.world.events.size());
    for (std::uint32_t i = 0; i < shared && found.size() < limit; ++i) {
        const Event& before = expected.world.events[i];
        const Event& after = actual.world.events[i];
        if (!is_scripted(before.type) && !is_scripted(after.type)) {
            continue;
        }
        const Difference subject{"event", i + 1, before.player};
        const Table old_type = named("type", name_of(before.type, expected.declared));
        const Table new_type = named("type", name_of(after.type, actual.declared));
        const bool same = old_type == new_type;
        compare_tables(subject, "", same ? event_fields(expected, before) : old_type,
                       same ? event_fields(actual, after) : new_type, found);
    }
}

}  // namespace

std::vector<Difference> script_differences(DeclaredWorld expected, DeclaredWorld actual,
                                           std::size_t limit) {
    std::vector<Difference> found;
    compare_tables({"match"}, "", match_fields(expected), match_fields(actual), found);
    compare_tables({"match"}, "", outcome(expected), outcome(actual), found);
    for (const Player& before : expected.world.players) {
        const Player* after = find_player(actual.world, before.id);
        if (after == nullptr || found.size() >= limit) {
            continue;
        }
        const Difference subject{"player", before.id, before.id};
        compare_tables(subject, "game.", player_table(expected.world, expected.declared, before.id),
                       player_table(actual.world, actual.declared, before.id), found);
        if (is_scripted(before.state) || is_scripted(after->state)) {
            compare_tables(subject, "", named("state", name_of(before.state, expected.declared)),
                           named("state", name_of(after->state, actual.declared)), found);
        }
    }
    compare_script_entities(expected, actual, limit, found);
    compare_script_events(expected, actual, limit, found);
    return found;
}

}  // namespace footfall::recording
