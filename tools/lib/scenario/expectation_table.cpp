#include "tools/lib/scenario/expectation_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/state/game_fields.hpp"
#include "tools/lib/scenario/check_table.hpp"
#include "tools/lib/scenario/check_value.hpp"

namespace footfall::scenario {
namespace {

using Sort = Subject::Sort;

Subject read_entity(TableReader& table, const Declarations& declared) {
    std::vector<std::string_view> kinds;
    kinds.reserve(declared.kinds.size());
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

Subject read_props(TableReader& table, const Level& level) {
    for (const std::string_view key : {"player", "entity", "event", "no_event"}) {
        if (table.has(key)) {
            table.refuse(key, fmt::format("an expectation has either prop or {}, not both", key));
        }
    }
    if (table.table()["prop"] == "all") {
        return {Sort::props};
    }
    return {Sort::prop, read_prop_id(table, level)};
}

Subject read_subject(TableReader& table, const Scenario& scenario) {
    static constexpr auto groups = std::to_array<std::string_view>({"all", "npcs"});
    if (table.has("prop")) {
        return read_props(table, *scenario.stage.scene.level);
    }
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
    const bool npc = scenario.stage.scene.script && player.value_or(0.0) >= first_npc_id;
    if (scenario.parts.empty() && !npc) {
        table.refuse("player", "an expectation needs a [[player]]");
    }
    const auto id = static_cast<PlayerId>(
        *table.whole("player", 1, npc ? UINT32_MAX : scenario.last_player_id()));
    if (!npc && scenario.part_of(id) == nullptr) {
        table.refuse("player", fmt::format("the match has no player {}", id));
    }
    return {Sort::player, id};
}

/// A scenario's only player need not be named. Nor need anyone, for the match's fields and events.
void imply_subject(TableReader& table, const Scenario& scenario, Expectation& expectation) {
    const bool scripted = scenario.stage.scene.script != nullptr;
    const bool needs_one = std::ranges::any_of(expectation.fields, &FieldCheck::is_of_a_subject);
    const std::size_t players = scenario.player_count();
    if (players == 1 && (needs_one || !scripted)) {
        expectation.subject = {Sort::player, scenario.parts.front().id};
    } else if (needs_one && players == 0) {
        table.refuse("player", "an expectation needs a [[player]]");
    } else if (needs_one) {
        table.refuse("player",
                     R"(the key "player" is missing; give an id, or "all" for every player)");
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

/// The events are all built in, or else each is the script's and has all of the fields.
Table read_event_fields(TableReader& table, std::span<const EventType> types,
                        const Declarations& declared) {
    Table fields = table.data("fields");
    const auto scripted = static_cast<std::size_t>(
        std::ranges::count_if(types, [](EventType type) { return is_scripted(type); }));
    if (table.has("fields") && (types.empty() || (scripted > 0 && scripted < types.size()))) {
        table.refuse("fields", types.empty() ? "fields needs an event, in event or no_event"
                                             : "with fields, give built-in events and the script's "
                                               "each their own [[expect]]");
        return {};
    }
    if (scripted == 0 && !fields.empty()) {
        TableReader inner = table.nested(*table.table()["fields"].as_table());
        return read_built_in_event_fields(inner);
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

void read_trigger(TableReader& table, std::span<const EventType> types, const Level& level,
                  Expectation& expectation) {
    const auto is_of_a_trigger = [](EventType type) {
        return type == EventType::trigger_enter || type == EventType::trigger_leave;
    };
    std::vector<std::string_view> names;
    for (const Volume& volume : level.volumes) {
        if (volume.kind == VolumeKind::trigger) {
            names.push_back(volume.name);
        }
    }
    if (types.empty() || !std::ranges::all_of(types, is_of_a_trigger)) {
        table.refuse("trigger",
                     R"(trigger needs "trigger_enter" or "trigger_leave", in event or no_event)");
    } else if (names.empty()) {
        table.refuse("trigger", "the level has no triggers");
    } else {
        put_value(expectation.event_fields, "name",
                  {std::string{names[*table.choice("trigger", names)]}});
    }
}

void read_event_keys(TableReader& table, const Scene& scene, Expectation& expectation) {
    const Declarations& declared = scene.declared();
    std::vector<EventType> types = read_events(table, "event", declared);
    if (table.table()["event"].is_array()) {
        table.refuse("event", "event must be one name; give each event its own [[expect]]");
    } else if (!types.empty()) {
        expectation.event = types.front();
    }
    expectation.no_events = read_events(table, "no_event", declared);
    types.insert(types.end(), expectation.no_events.begin(), expectation.no_events.end());
    expectation.event_fields = read_event_fields(table, types, declared);
    if (table.has("trigger")) {
        read_trigger(table, types, *scene.level, expectation);
    }
}

}  // namespace

std::uint32_t read_prop_id(TableReader& table, const Level& level) {
    if (level.props.empty()) {
        table.refuse("prop", "the level has no props");
        return 0;
    }
    if (!table.table()["prop"].is_string()) {
        const auto props = static_cast<std::int64_t>(level.props.size());
        return static_cast<std::uint32_t>(table.whole("prop", 1, props).value_or(1));
    }
    std::vector<std::string_view> names;
    names.reserve(level.props.size());
    for (const PropSpec& prop : level.props) {
        names.emplace_back(object_name(prop));
    }
    std::vector<std::string_view> known = names;
    std::erase(known, "");
    if (known.empty()) {
        table.refuse("prop", "the level's props have no names; give an id");
        return 1;
    }
    const std::string_view name = known[*table.choice("prop", known)];
    if (std::ranges::count(known, name) > 1) {
        table.refuse("prop", "several props have this name; give an id");
    }
    return static_cast<std::uint32_t>(std::ranges::find(names, name) - names.begin() + 1);
}

Expectation read_expectation(TableReader& table, const Scenario& scenario) {
    const Declarations& declared = scenario.stage.scene.declared();
    Expectation expectation{.line = table.table().source().begin.line,
                            .throughout = !table.has("tick"),
                            .subject = read_subject(table, scenario)};
    expectation.fields = read_checks(table, declared, expectation.subject);
    if (const auto count = table.whole("count", 0, UINT32_MAX)) {
        expectation.count = static_cast<std::uint32_t>(*count);
        if (expectation.subject.sort == Sort::none) {
            table.refuse("count", "count needs player, entity or prop, to say what is counted");
        }
    }
    if (expectation.subject.sort == Sort::none) {
        imply_subject(table, scenario, expectation);
    }
    const std::uint32_t rate = scenario.stage.scene.tick_rate;
    const std::uint64_t last_tick = scenario.end_tick() - 1;
    expectation.tick =
        table.ticks("tick", rate, scenario.first_tick, last_tick).value_or(scenario.first_tick);
    expectation.until = table.ticks("until", rate, expectation.tick, last_tick)
                            .value_or(expectation.throughout ? last_tick : expectation.tick);
    expectation.within = table.number("within", {0, 1e9}).value_or(default_within);
    read_event_keys(table, scenario.stage.scene, expectation);
    if (expectation.fields.empty() && !expectation.event && expectation.no_events.empty() &&
        !expectation.count) {
        table.refuse("", "this expectation names no field and no event, so it checks nothing");
    }
    return expectation;
}

}  // namespace footfall::scenario
