#include "tools/lib/scenario/expectation_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/state/game_fields.hpp"
#include "tools/lib/scenario/check_table.hpp"

namespace footfall::scenario {
namespace {

using Sort = Subject::Sort;

Subject read_entity(TableReader& table, const Declarations& declared) {
    std::vector<std::string_view> kinds;
    for (const EntityKind& kind : declared.kinds) {
        kinds.push_back(kind.name);
    }
    if (table.has("player")) {
        table.refuse("entity", "an expectation has either player or entity, not both");
    } else if (kinds.empty()) {
        table.refuse("entity", "entity needs a game whose script declares a kind of entity");
    } else if (table.table()["entity"].is_string()) {
        return {Sort::kind, static_cast<std::uint32_t>(*table.choice("entity", kinds))};
    }
    return {Sort::entity, static_cast<std::uint32_t>(*table.whole("entity", 1, UINT32_MAX))};
}

Subject read_subject(TableReader& table, const Scenario& scenario) {
    static constexpr auto groups = std::to_array<std::string_view>({"all", "npcs"});
    if (table.has("entity")) {
        return read_entity(table, scenario.stage.scene.declared());
    }
    const auto player = table.table()["player"];
    if (!player) {
        return {};
    }
    if (player.is_string()) {
        return {table.choice("player", groups) == 0 ? Sort::players : Sort::npcs};
    }
    const auto players = static_cast<std::int64_t>(scenario.player_count());
    const bool npc = scenario.stage.scene.script && player.value_or(0.0) >= first_npc_id;
    if (players == 0 && !npc) {
        table.refuse("player", "an expectation needs a [[player]]");
    }
    return {Sort::player,
            static_cast<PlayerId>(*table.whole("player", 1, npc ? UINT32_MAX : players))};
}

/// A scenario's only player need not be named. Nor need anyone, for the match's fields and events.
void imply_subject(TableReader& table, const Scenario& scenario, Expectation& expectation) {
    const bool scripted = scenario.stage.scene.script != nullptr;
    const bool needs_one = std::ranges::any_of(expectation.fields, &FieldCheck::is_of_a_subject);
    const std::size_t players = scenario.player_count();
    if (players == 1 && (needs_one || !scripted)) {
        expectation.subject = {Sort::player, 1};
    } else if (needs_one && players == 0) {
        table.refuse("player", "an expectation needs a [[player]]");
    } else if (needs_one) {
        table.require({"player"});
    }
    expectation.anyones_events = scripted || players != 1;
}

std::vector<EventType> read_events(TableReader& table, std::string_view key,
                                   const Declarations& declared) {
    std::vector<std::string_view> names{event_names.begin(), event_names.end()};
    for (const Signal& event : declared.events) {
        names.push_back(event.name);
    }
    std::vector<EventType> types;
    for (const std::size_t index : table.each_choice(key, "event", names)) {
        types.push_back(*event_named(names[index], declared));
    }
    return types;
}

/// Each of the events must be the script's, and have all of the fields.
Table read_event_fields(TableReader& table, std::span<const EventType> types,
                        const Declarations& declared) {
    Table fields = table.data("fields");
    const auto is_built_in = [](EventType type) { return !is_scripted(type); };
    if (table.has("fields") && (types.empty() || std::ranges::any_of(types, is_built_in))) {
        table.refuse("fields", "fields needs one of the script's events, in event or no_event");
        return {};
    }
    for (const EventType type : fields.empty() ? types.first(0) : types) {
        const Layout& layout = declared_event(type, declared)->layout;
        for (auto& [name, value] : fields) {
            if (const DeclaredField* field = layout.find(name)) {
                value = expected_value(*field, std::move(value));
            }
        }
        std::vector<std::uint32_t> row;
        if (const Result<> fits = make_row(layout, fields, row); !fits) {
            table.refuse("fields", fits.error().message);
        }
    }
    return fields;
}

void read_event_keys(TableReader& table, const Declarations& declared, Expectation& expectation) {
    std::vector<EventType> types = read_events(table, "event", declared);
    if (table.table()["event"].is_array()) {
        table.refuse("event", "event must be one name; give each event its own [[expect]]");
    } else if (!types.empty()) {
        expectation.event = types.front();
    }
    expectation.no_events = read_events(table, "no_event", declared);
    types.insert(types.end(), expectation.no_events.begin(), expectation.no_events.end());
    expectation.event_fields = read_event_fields(table, types, declared);
}

}  // namespace

Expectation read_expectation(TableReader& table, const Scenario& scenario) {
    const Declarations& declared = scenario.stage.scene.declared();
    Expectation expectation{.line = table.table().source().begin.line,
                            .throughout = !table.has("tick"),
                            .subject = read_subject(table, scenario)};
    expectation.fields = read_checks(table, declared, expectation.subject);
    if (const auto count = table.whole("count", 0, UINT32_MAX)) {
        expectation.count = static_cast<std::uint32_t>(*count);
        if (expectation.subject.sort == Sort::none) {
            table.refuse("count", "count needs player or entity, to say what is counted");
        }
    }
    if (expectation.subject.sort == Sort::none) {
        imply_subject(table, scenario, expectation);
    }
    const auto last_tick = static_cast<std::int64_t>(scenario.ticks) - 1;
    const std::int64_t tick = table.whole("tick", 0, last_tick).value_or(0);
    expectation.tick = tick;
    expectation.until =
        table.whole("until", tick, last_tick).value_or(expectation.throughout ? last_tick : tick);
    expectation.within = table.number("within", {0, 1e9}).value_or(default_within);
    read_event_keys(table, declared, expectation);
    if (expectation.fields.empty() && !expectation.event && expectation.no_events.empty() &&
        !expectation.count) {
        table.refuse("", "this expectation names no field and no event, so it checks nothing");
    }
    return expectation;
}

}  // namespace footfall::scenario
