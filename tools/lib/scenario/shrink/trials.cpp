#include "tools/lib/scenario/shrink/trials.hpp"

#include <algorithm>
#include <cmath>

#include "sim/state/game_fields.hpp"
#include "tools/lib/scenario/match.hpp"
#include "tools/lib/scenario/shrink/edits.hpp"

namespace footfall::scenario {
namespace {

/// A fault farther than this from the recorded one, in metres, is taken to be another.
constexpr double same_place = 2;
constexpr double same_place_for_a_lack = 1;
/// Starting a match costs about as much as this many player-ticks.
constexpr std::uint64_t cost_of_a_start = 100;

void add_exact_fields(const Layout& layout, ConstRow row, std::vector<std::uint32_t>& words) {
    for (const DeclaredField& field : layout.fields) {
        const bool refers =
            field.type == DeclaredType::player || field.type == DeclaredType::entity;
        if (field.type != DeclaredType::number && field.type != DeclaredType::vec3) {
            for (const std::uint32_t word : row.subspan(field.first_word, field.words())) {
                words.push_back(refers ? std::min(word, 1U) : word);
            }
        }
    }
}

std::vector<std::uint32_t> situation_of(const World& world, const Scene& scene, PlayerId player) {
    std::vector<std::uint32_t> words;
    if (!scene.script) {
        return words;
    }
    const Declarations& declared = scene.declared();
    add_exact_fields(declared.match, world.game.match, words);
    add_exact_fields(declared.player, player_row(world.game, declared, player), words);
    for (std::size_t kind = 0; kind < declared.kinds.size(); ++kind) {
        for (std::size_t i = 0; i < world.game.entities[kind].size(); ++i) {
            add_exact_fields(declared.kinds[kind].layout, world.game.entities[kind][i], words);
        }
    }
    return words;
}

bool is_of_the_script(const Miss& miss, const Expectation& expectation) {
    if (miss.field == "no_event") {
        return std::ranges::all_of(expectation.no_events,
                                   [](EventType type) { return is_scripted(type); });
    }
    const auto check = std::ranges::find(expectation.fields, miss.field, &FieldCheck::name);
    return check != expectation.fields.end() && check->source == Source::player;
}

bool is_measure(const Miss& miss) {
    return miss.field != "count" && miss.actual.find_first_of("-0123456789[") == 0;
}

double distance_between(const Place& one, const Place& other) {
    return std::hypot(one.at[0] - other.at[0], one.at[1] - other.at[1], one.at[2] - other.at[2]);
}

/// A file may not name a player who is not there, nor leave it open which of several it means.
bool can_be_written(const Scenario& candidate) {
    const Subject subject = candidate.expectations.front().subject;
    return candidate.ticks > 0 && (subject.sort != Subject::Sort::player || is_npc(subject.id) ||
                                   candidate.part_of(subject.id) != nullptr);
}

}  // namespace

Symptom symptom_of(const Miss& miss, const Expectation& expectation, const Course& course,
                   const World& world, const Scene& scene) {
    const bool never_held = !expectation.throughout && miss.tick == expectation.tick;
    Symptom symptom{.miss = miss,
                    .course = course,
                    .place = place_of(course.place, *scene.level),
                    .is_lack = miss.field == "event" || miss.field == "present" ||
                               (never_held && miss.field != "no_event"),
                    .at_once = miss.tick == expectation.tick ||
                               (miss.player != 0 && miss.tick == course.spawned)};
    if (symptom.is_lack) {
        symptom.situation = situation_of(world, scene, miss.player);
    }
    return symptom;
}

Trials::Trials(Symptom symptom, std::uint64_t budget,
               std::function<void(std::uint64_t)> on_progress)
    : symptom_{std::move(symptom)}, budget_{budget}, on_progress_{std::move(on_progress)} {}

bool Trials::attempt(Scenario candidate) {
    return play(std::move(candidate), false);
}

bool Trials::attempt_from_ground(Scenario candidate) {
    return play(std::move(candidate), true);
}

void Trials::spend(std::uint64_t player_ticks) {
    spent_ += player_ticks;
    if (on_progress_) {
        on_progress_(spent_);
    }
}

bool Trials::play(Scenario candidate, bool needs_ground) {
    settle(candidate);
    ++count_;
    spend(cost_of_a_start);
    Result<Match> match = can_be_written(candidate) ? Match::start(candidate) : fail("");
    if (!match) {
        return false;
    }
    ExpectationChecker checker{candidate};
    const World& world = match->world();
    std::optional<bool> starts_on_ground;
    bool has_script_failure = false;
    Course course;
    std::uint64_t cost = 0;
    while (!match->at_end() && checker.misses().empty() &&
           !(needs_ground && starts_on_ground == false)) {
        match->step();
        checker.watch(world);
        cost += world.players.size() + 1;
        has_script_failure = has_script_failure || match->script_output().failure_count > 0;
        if (const Player* player = find_player(world, symptom_.miss.player)) {
            course.follow(*player, world);
            starts_on_ground = starts_on_ground.value_or(player->grounded);
        }
    }
    spend(cost);
    if (checker.misses().empty() || (needs_ground && starts_on_ground == false) ||
        (has_script_failure && !allows_script_failures_)) {
        return false;
    }
    const Expectation& expectation = candidate.expectations.front();
    for (const Miss& miss : checker.misses()) {
        Symptom found = symptom_of(miss, expectation, course, world, match->scene());
        if (is_alike(found, expectation)) {
            best_symptom_ = std::move(found);
            best_starts_on_ground_ = starts_on_ground.value_or(false);
            allows_script_failures_ = has_script_failure;
            candidate.ticks = world.tick - candidate.first_tick;
            settle(candidate);
            best_ = std::move(candidate);
            return true;
        }
    }
    return false;
}

bool Trials::is_alike(const Symptom& found, const Expectation& expectation) const {
    const Miss& wanted = symptom_.miss;
    const Miss& miss = found.miss;
    if (miss.field != wanted.field || miss.relation != wanted.relation ||
        miss.player != wanted.player || miss.prop != wanted.prop ||
        (!is_measure(wanted) && miss.actual != wanted.actual) ||
        found.is_lack != symptom_.is_lack || (found.at_once && !symptom_.at_once)) {
        return false;
    }
    const double distance = distance_between(found.place, symptom_.place);
    if (symptom_.is_lack) {
        return found.situation == symptom_.situation &&
               (wanted.player == 0 || distance <= same_place_for_a_lack);
    }
    return wanted.player == 0 || is_of_the_script(wanted, expectation) ||
           (distance <= same_place && found.course.fell == symptom_.course.fell);
}

}  // namespace footfall::scenario
