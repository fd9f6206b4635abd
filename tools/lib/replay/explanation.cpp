#include "tools/lib/replay/explanation.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/phrases.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/report/trace.hpp"
#include "tools/lib/report/value_json.hpp"

namespace footfall::replay {
namespace {

using Json = nlohmann::ordered_json;
using recording::Difference;

constexpr std::size_t max_command_runs = 6;

/// Goes back from the tick, for a second at most. Ticks that cannot be played are left out.
void add_commands(const recording::Recording& recording, Explanation& explanation) {
    const std::uint64_t end = explanation.divergence.tick + 1;
    const std::uint64_t first = end - std::min<std::uint64_t>(end, explanation.scene.tick_rate);
    auto playback = recording::Playback::replayed(recording, recording.scene());
    if (!playback || !playback->seek(first)) {
        return;
    }
    std::vector<CommandRun>& runs = explanation.commands;
    while (playback->world().tick < end && !playback->at_end() && playback->step()) {
        const auto& members = playback->members();
        const auto member =
            std::ranges::find(members, explanation.player, &recording::Member::player);
        if (member == members.end()) {
            continue;
        }
        explanation.player_name = member->name;
        const std::uint64_t tick = playback->played()->tick;
        const Command& command = playback->played()->input.commands[member - members.begin()];
        if (runs.empty() || runs.back().command != command) {
            runs.push_back({{tick}, command});
        }
        runs.back().ticks.end = tick + 1;
    }
    runs.erase(runs.begin(),
               runs.end() - static_cast<std::ptrdiff_t>(std::min(runs.size(), max_command_runs)));
}

std::vector<std::string_view> buttons_of(const Command& command, const Declarations& declared) {
    std::vector<std::string_view> names;
    for (unsigned i = 0; i < max_buttons; ++i) {
        const auto button = static_cast<Button>(i);
        const std::string_view name = name_of(button, declared);
        if (!name.empty() && (command.presses(button) || command.holds(button))) {
            names.push_back(name);
        }
    }
    return names;
}

std::array<double, 2> move_of(const Command& command) {
    return {command.right / double{Command::units_per_move},
            command.forward / double{Command::units_per_move}};
}

std::array<double, 2> look_of(const Command& command) {
    return {command.yaw / double{Command::units_per_degree},
            command.pitch / double{Command::units_per_degree}};
}

std::string shown_value(const Difference& difference, const Value* declared,
                        const recording::FieldWords& words, const Scene& scene) {
    if (declared == nullptr) {
        return report::value_json(difference.field, words, scene);
    }
    const auto* place = std::get_if<Vec3>(&declared->data);
    if (place != nullptr && difference.entity == "entity" && difference.field.name == "position") {
        return report::value_json({.type = FieldType::point, .words = 3},
                                  std::bit_cast<std::array<std::uint32_t, 3>>(*place), scene);
    }
    return report::json_text(*declared);
}

/// The expected and the actual value, as JSON, each in its own level's coordinates.
std::array<std::string, 2> values_of(const Difference& difference, const Explanation& explanation) {
    const auto& declared = difference.declared;
    const Scene& scene = explanation.scene;
    return {
        shown_value(difference, declared ? &declared->expected : nullptr, difference.expected,
                    explanation.expected_scene ? *explanation.expected_scene : scene),
        shown_value(difference, declared ? &declared->actual : nullptr, difference.actual, scene)};
}

std::string difference_text(const Difference& difference, const Explanation& explanation) {
    const auto [expected, actual] = values_of(difference, explanation);
    const bool has_other_origin =
        explanation.expected_scene &&
        explanation.expected_scene->level->origin != explanation.scene.level->origin;
    const std::string_view why_alike =
        has_other_origin ? "  (about another origin)" : "  (in the sign of a zero)";
    return fmt::format("  {}, {}\n    expected  {}\n    actual    {}{}\n", subject_of(difference),
                       difference.field.name, expected, actual,
                       expected == actual ? why_alike : "");
}

std::string differences_text(const Explanation& explanation) {
    constexpr std::size_t shown_in_full = 2;
    const recording::Divergence& divergence = explanation.divergence;
    if (divergence.differences.empty()) {
        return fmt::format(
            "  hash\n    expected  {}\n    actual    {}\n"
            "  The file has only this tick's hash, and no later keyframe shows a difference.\n",
            report::hash_text(divergence.expected_hash), report::hash_text(divergence.actual_hash));
    }
    std::string text;
    if (divergence.compared_tick != divergence.tick) {
        text = fmt::format(
            "  The file has only this tick's hash. These values are from the next keyframe, after "
            "tick {}.\n",
            divergence.compared_tick);
    }
    std::string others;
    for (std::size_t i = 0; i < divergence.differences.size(); ++i) {
        const Difference& difference = divergence.differences[i];
        if (i < shown_in_full) {
            text += difference_text(difference, explanation);
        } else if (i > shown_in_full &&
                   subject_of(difference) == subject_of(divergence.differences[i - 1])) {
            others += fmt::format(", {}", difference.field.name);
        } else {
            others += fmt::format("\n    {}: {}", subject_of(difference), difference.field.name);
        }
    }
    const bool more = divergence.differences.size() == recording::max_reported_differences;
    return others.empty() ? text : fmt::format("{}  Also:{}{}\n", text, others, more ? " ..." : "");
}

Json difference_json(const Difference& difference, const Explanation& explanation) {
    const auto [expected, actual] = values_of(difference, explanation);
    const bool of_a_player = difference.entity == "player";
    Json json{
        {"player", difference.player != 0 ? Json(difference.player) : Json()},
        {"field", of_a_player ? std::string{difference.field.name}
                              : fmt::format("{}.{}", difference.entity, difference.field.name)},
        {"expected", Json::parse(expected)},
        {"actual", Json::parse(actual)},
        {"entity", difference.entity},
        {"id", difference.id}};
    if (!difference.name.empty()) {
        json["name"] = difference.name;
    }
    return json;
}

}  // namespace

Explanation explain(const recording::Recording& recording, recording::Divergence divergence,
                    std::vector<Cause> causes) {
    Explanation explanation{std::move(divergence), recording.scene()};
    explanation.causes = std::move(causes);
    if (!explanation.divergence.differences.empty()) {
        explanation.player = explanation.divergence.differences.front().player;
        add_commands(recording, explanation);
    }
    return explanation;
}

std::string headline(const Explanation& explanation) {
    const recording::Divergence& divergence = explanation.divergence;
    std::string text = fmt::format("differs at tick {} ({})", divergence.tick,
                                   duration_text(divergence.tick, explanation.scene.tick_rate));
    if (!divergence.differences.empty()) {
        const Difference& first = divergence.differences.front();
        text += ", in " + io::field_phrase(subject_of(first), first.field.name);
    }
    return text;
}

std::string details(const Explanation& explanation) {
    std::string text = differences_text(explanation);
    if (!explanation.commands.empty()) {
        const std::string& name = explanation.player_name;
        text += fmt::format("  Commands of player {}{}:\n", explanation.player,
                            name.empty() ? "" : ", " + io::in_quotes(name));
    }
    for (const CommandRun& run : explanation.commands) {
        text += fmt::format("    {:<22}{}\n", ticks_text(run.ticks) + " ",
                            command_text(run.command, explanation.scene.declared()));
    }
    text += explanation.causes.empty() ? "" : "  Likely cause:\n";
    for (const Cause& cause : explanation.causes) {
        text += fmt::format("    {}\n", cause.text);
    }
    return text;
}

Json as_json(const Explanation& explanation) {
    const recording::Divergence& divergence = explanation.divergence;
    Json differences = Json::array();
    for (const Difference& difference : divergence.differences) {
        differences.push_back(difference_json(difference, explanation));
    }
    Json json{{"tick", divergence.tick},
              {"player", nullptr},
              {"field", "hash"},
              {"expected", report::hash_text(divergence.expected_hash)},
              {"actual", report::hash_text(divergence.actual_hash)}};
    if (!differences.empty()) {
        json.update(differences.front());
    }
    json["compared_tick"] = divergence.compared_tick;
    json["differences"] = std::move(differences);
    json["commands"] = Json::array();
    for (const auto& [ticks, command] : explanation.commands) {
        json["commands"].push_back({{"tick", ticks.first},
                                    {"until", ticks.end - 1},
                                    {"move", move_of(command)},
                                    {"look", look_of(command)},
                                    {"buttons", buttons_of(command, explanation.scene.declared())},
                                    {"rewind", command.rewind}});
    }
    json["causes"] = as_json(explanation.causes);
    return json;
}

Json as_json(const std::vector<Cause>& causes) {
    Json json = Json::array();
    for (const Cause& cause : causes) {
        json.push_back({{"kind", cause.kind},
                        {"key", cause.key.empty() ? Json() : Json(cause.key)},
                        {"text", cause.text}});
        if (cause.kind == "play" || (cause.kind == "rules" && !cause.key.empty())) {
            json.back()["play_tick"] = cause.play_tick ? Json(*cause.play_tick) : Json();
        }
    }
    return json;
}

std::string subject_of(const Difference& difference) {
    if (!difference.name.empty()) {
        const std::string name = io::in_quotes(difference.name);
        if (difference.entity == "entity") {
            return fmt::format("{} entity {}", name, difference.id);
        }
        return (difference.entity == "prop" ? "prop " : "the order to platform ") + name;
    }
    return difference.entity == "world" || difference.entity == "match"
               ? "the " + std::string{difference.entity}
               : fmt::format("{} {}", difference.entity, difference.id);
}

std::string duration_text(std::uint64_t ticks, std::uint32_t tick_rate) {
    const std::uint64_t seconds = ticks / tick_rate;
    if (seconds < 60) {
        return fmt::format("{:.2f} s", static_cast<double>(ticks) / tick_rate);
    }
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string command_text(const Command& command, const Declarations& declared) {
    return fmt::format("move [{}], look [{}]{}{}{}", fmt::join(move_of(command), ", "),
                       fmt::join(look_of(command), ", "),
                       (command.pressed | command.held) != 0 ? ", " : "",
                       fmt::join(buttons_of(command, declared), " "),
                       command.rewind != 0 ? fmt::format(", rewind {}", command.rewind) : "");
}

std::string missing_parts(const recording::Recording& recording) {
    std::string text = recording.finished() ? "" : "; truncated: its writer did not close it";
    if (const auto gaps = recording.gaps(); !gaps.empty()) {
        text += fmt::format(
            "; truncated: it lacks {}{}", ticks_text(gaps.front()),
            gaps.size() > 1 ? ", and has " + io::counted(gaps.size() - 1, "more gap") : "");
    }
    return text;
}

std::string ticks_text(const recording::TickRange& ticks) {
    if (ticks.size() == 0) {
        return "no ticks";
    }
    return ticks.size() == 1 ? fmt::format("tick {}", ticks.first)
                             : fmt::format("ticks {} to {}", ticks.first, ticks.end - 1);
}

}  // namespace footfall::replay
