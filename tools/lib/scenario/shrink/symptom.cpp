#include "tools/lib/scenario/shrink/symptom.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/state/game_fields.hpp"

namespace footfall::scenario {
namespace {

/// A fault farther than this from the recorded one, in metres, is taken to be another.
constexpr double same_place = 2;
constexpr double same_place_for_a_lack = 1;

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

bool is_same_fault(const Symptom& found, const Symptom& wanted, const Expectation& expectation) {
    const Miss& miss = wanted.miss;
    const bool is_same_check = found.miss.field == miss.field &&
                               found.miss.relation == miss.relation &&
                               found.miss.player == miss.player && found.miss.prop == miss.prop;
    if (!is_same_check || (!is_measure(miss) && found.miss.actual != miss.actual) ||
        found.is_lack != wanted.is_lack || (found.at_once && !wanted.at_once)) {
        return false;
    }
    const double distance = distance_between(found.place, wanted.place);
    if (wanted.is_lack) {
        return found.situation == wanted.situation &&
               (miss.player == 0 || distance <= same_place_for_a_lack);
    }
    return miss.player == 0 || is_of_the_script(miss, expectation) ||
           (distance <= same_place && found.course.fell == wanted.course.fell);
}

bool can_drop_players(const Symptom& symptom, const Expectation& expectation) {
    static constexpr std::array own_events{EventType::jump, EventType::land, EventType::equip,
                                           EventType::trigger_enter, EventType::trigger_leave};
    static constexpr auto own_fields = std::to_array<std::string_view>(
        {"position", "velocity", "grounded", "surface", "height", "ground_speed"});
    const Miss& miss = symptom.miss;
    if (!symptom.is_lack) {
        return true;
    }
    return miss.player != 0 &&
           (miss.field == "event" ? std::ranges::count(own_events, *expectation.event) > 0
                                  : std::ranges::count(own_fields, miss.field) > 0);
}

}  // namespace footfall::scenario
