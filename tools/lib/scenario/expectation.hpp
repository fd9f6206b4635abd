#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/state/fields.hpp"
#include "sim/state/value.hpp"

namespace footfall::scenario {

inline constexpr double default_within = 0.01;

/// Where a checked value is kept.
enum class Source : std::uint8_t {
    built_in,
    surface,
    fell_out,
    can_reach,
    player,
    prop,
    entity,
    match,
    result,
    finished
};

enum class Relation : std::uint8_t { equal, min, max };

/// What one field of the trace must hold.
struct FieldCheck {
    std::string name;  ///< As the file has it, without `min.` or `max.`.
    Source source = Source::built_in;
    const Field* field = nullptr;  ///< For a player's built-in one, or a prop's.
    /// The script's field, and then members' names and items' numbers. Within a result, just those.
    std::vector<std::string> path;
    Relation relation = Relation::equal;
    Value expected;

    bool is_of_a_subject() const { return source <= Source::entity; }
};

/// Whom an expectation is about. `players`, `npcs`, `kind` and `props` stand for each of them.
struct Subject {
    enum class Sort : std::uint8_t { none, player, players, npcs, entity, kind, prop, props };

    Sort sort = Sort::none;
    std::uint32_t id = 0;  ///< Of a player, an entity or a prop; a kind's index.

    bool is_entity() const { return sort == Sort::entity || sort == Sort::kind; }
    bool is_prop() const { return sort == Sort::prop || sort == Sort::props; }
    bool is_single() const {
        return sort == Sort::player || sort == Sort::entity || sort == Sort::prop;
    }
};

struct Expectation {
    std::uint32_t line = 0;
    std::uint64_t tick = 0;
    std::uint64_t until = 0;  ///< The fields must hold in every tick up to this, the event in one.
    /// With no `tick`, a player or an entity need not be there all the time.
    bool throughout = false;
    Subject subject;
    std::optional<std::uint32_t> count;
    double within = default_within;
    std::vector<FieldCheck> fields;
    std::optional<EventType> event;
    std::vector<EventType> no_events;
    Table event_fields;           ///< Only an event that has these, as in a trace, counts.
    bool anyones_events = false;  ///< Otherwise only the subject's count.
};

}  // namespace footfall::scenario
