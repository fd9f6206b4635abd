#include "tools/lib/scenario/expectation_checker.hpp"

#include <algorithm>
#include <numeric>

#include "sim/state/game_fields.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/report/value_json.hpp"
#include "tools/lib/scenario/comparison.hpp"

namespace footfall::scenario {
namespace {

void list_present(Subject subject, const World& world, std::vector<std::uint32_t>& ids) {
    using Sort = Subject::Sort;
    ids.clear();
    if (subject.sort == Sort::kind) {
        ids = world.game.entities[subject.id].ids;
    } else if (subject.sort == Sort::props) {
        ids.resize(world.props.size());
        std::iota(ids.begin(), ids.end(), 1U);
    } else if (subject.sort == Sort::players || subject.sort == Sort::npcs) {
        for (const Player& player : world.players) {
            if (subject.sort == Sort::players || is_npc(player.id)) {
                ids.push_back(player.id);
            }
        }
    } else if (subject.sort == Sort::prop ||
               (subject.is_entity() ? find_entity(world.game, subject.id).has_value()
                                    : find_player(world, subject.id) != nullptr)) {
        ids.push_back(subject.id);
    }
}

bool has_fields(const Event& event, const Expectation& expectation, const World& world,
                const Scene& scene) {
    return std::ranges::all_of(expectation.event_fields, [&](const NamedValue& wanted) {
        return is_as_expected(wanted.value, event_value(event, wanted.name, world, scene),
                              expectation.within);
    });
}

/// Whose event it is: its `player`, and for a script's, whoever a field of it refers to.
std::vector<std::uint32_t> owners_of(const Event& event, bool entities, const World& world,
                                     const Declarations& declared) {
    std::vector<std::uint32_t> ids{entities ? 0 : event.player};
    if (const Signal* signal = declared_event(event.type, declared)) {
        const ConstRow row = event_row(world.game, declared, event);
        for (const DeclaredField& field : signal->layout.fields) {
            if (field.type == (entities ? DeclaredType::entity : DeclaredType::player)) {
                const ConstRow words = row.subspan(field.first_word, field.words());
                ids.insert(ids.end(), words.begin(), words.end());
            }
        }
    }
    std::erase(ids, 0);
    return ids;
}

}  // namespace

ExpectationChecker::ExpectationChecker(const Scenario& scenario)
    : scene_{scenario.stage.scene}, first_{scenario.expectations.data()} {
    for (const Expectation& expectation : scenario.expectations) {
        waiting_.push_back({&expectation});
    }
    std::ranges::stable_sort(waiting_, {}, [](const Watch& at) { return at.expectation->tick; });
    std::ranges::reverse(waiting_);
}

void ExpectationChecker::watch(const World& world) {
    while (!waiting_.empty() && waiting_.back().expectation->tick < world.tick) {
        open_.push_back(std::move(waiting_.back()));
        waiting_.pop_back();
    }
    std::size_t kept = 0;
    for (Watch& watch : open_) {
        if (!judge(watch, world)) {
            std::swap(open_[kept++], watch);
        }
    }
    open_.resize(kept);
}

bool ExpectationChecker::judge(Watch& watch, const World& world) {
    const Expectation& expectation = *watch.expectation;
    const std::size_t misses_before = misses_.size();
    list_present(expectation.subject, world, present_);
    for (std::size_t i = 0; i < present_.size() && misses_.size() == misses_before; ++i) {
        check_fields(expectation, present_[i], world);
    }
    check_fields(expectation, 0, world);
    check_presence(watch, world);
    check_events(watch, world);
    return world.tick - 1 == expectation.until || misses_.size() > misses_before;
}

/// Those of one player or entity, or with the id 0 those of the match.
void ExpectationChecker::check_fields(const Expectation& expectation, std::uint32_t id,
                                      const World& world) {
    for (const FieldCheck& check : expectation.fields) {
        if (check.is_of_a_subject() != (id != 0)) {
            continue;
        }
        if (auto shortfall = shortfall_of(check, expectation.within, id, world, scene_)) {
            add_miss(expectation, world, id,
                     {.field = check.name,
                      .relation = check.relation,
                      .expected = report::json_text(check.expected),
                      .actual = std::move(shortfall->actual),
                      .off_by = shortfall->off_by});
        }
    }
}

/// Fields of nobody would pass unchecked, so that is a miss too, unless a count allows it.
void ExpectationChecker::check_presence(Watch& watch, const World& world) {
    const Expectation& expectation = *watch.expectation;
    const Subject subject = expectation.subject;
    const std::uint32_t id = subject.is_single() ? subject.id : 0;
    watch.saw_subject = watch.saw_subject || !present_.empty();
    if (expectation.count) {
        if (present_.size() != *expectation.count) {
            add_miss(expectation, world, id,
                     {.field = "count",
                      .expected = std::to_string(*expectation.count),
                      .actual = std::to_string(present_.size())});
        }
        return;
    }
    const bool absent = subject.is_single() && !expectation.throughout
                            ? present_.empty()
                            : !watch.saw_subject && world.tick - 1 == expectation.until;
    if (absent && std::ranges::any_of(expectation.fields, &FieldCheck::is_of_a_subject)) {
        add_miss(expectation, world, id,
                 {.field = "present", .expected = "true", .actual = "false"});
    }
}

void ExpectationChecker::check_events(Watch& watch, const World& world) {
    const Expectation& expectation = *watch.expectation;
    const Declarations& declared = scene_.declared();
    const Subject subject = expectation.subject;
    const auto name = [&](EventType type) { return io::json_string(name_of(type, declared)); };
    // One that has just left is no longer present, but its last events are still its own.
    if (expectation.anyones_events || subject.is_single()) {
        watch.had_event.try_emplace(expectation.anyones_events ? 0 : subject.id);
    } else {
        for (const std::uint32_t id : present_) {
            watch.had_event.try_emplace(id);
        }
    }
    for (const Event& event : world.events) {
        const bool is_forbidden = std::ranges::count(expectation.no_events, event.type) > 0;
        if ((!is_forbidden && event.type != expectation.event) ||
            !has_fields(event, expectation, world, scene_)) {
            continue;
        }
        const std::vector<std::uint32_t> owners =
            owners_of(event, subject.is_entity(), world, declared);
        const bool anyones = expectation.anyones_events;
        for (const std::uint32_t id : anyones ? std::vector<std::uint32_t>{0} : owners) {
            if (!watch.had_event.contains(id)) {
                continue;
            }
            if (is_forbidden) {
                add_miss(expectation, world, id == 0 && !owners.empty() ? owners.front() : id,
                         {.field = "no_event", .expected = "null", .actual = name(event.type)});
                return;
            }
            watch.had_event[id] = true;
        }
    }
    if (world.tick - 1 != expectation.until || !expectation.event) {
        return;
    }
    const auto lacking =
        std::ranges::find_if(watch.had_event, [](auto& one) { return !one.second; });
    if (lacking != watch.had_event.end() || watch.had_event.empty()) {
        add_miss(expectation, world, watch.had_event.empty() ? 0 : lacking->first,
                 {.field = "event", .expected = name(*expectation.event), .actual = "null"});
    }
}

void ExpectationChecker::add_miss(const Expectation& expectation, const World& world,
                                  std::uint32_t id, Miss miss) {
    miss.line = expectation.line;
    miss.tick = world.tick - 1;
    const Subject subject = expectation.subject;
    (subject.is_entity() ? miss.entity : subject.is_prop() ? miss.prop : miss.player) = id;
    miss.expectation = static_cast<std::size_t>(&expectation - first_);
    miss.within = expectation.within;
    misses_.push_back(std::move(miss));
}

}  // namespace footfall::scenario
