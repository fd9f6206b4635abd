#include "tools/commands/test/tally.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tools/lib/io/text.hpp"
#include "tools/lib/replay/explanation.hpp"
#include "tools/lib/report/value_json.hpp"

namespace footfall::testing {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t max_listed_players = 16;

/// The keys whose counts differ, with both counts.
template <class Counts>
auto differing_counts(const Counts& before, const Counts& after) {
    std::map<typename Counts::key_type, std::array<std::uint64_t, 2>> both;
    for (const auto& [key, count] : before) {
        both[key][0] = count;
    }
    for (const auto& [key, count] : after) {
        both[key][1] = count;
    }
    std::erase_if(both, [](const auto& entry) { return entry.second[0] == entry.second[1]; });
    return both;
}

std::uint64_t death_count(const MatchOutcome& outcome) {
    const auto found = outcome.events.find("death");
    return found != outcome.events.end() ? found->second : 0;
}

std::string became(const std::string& before, const std::string& after) {
    return before == after ? before + ", as before" : before + " became " + after;
}

std::string result_text(const MatchOutcome& outcome, std::uint32_t tick_rate) {
    return outcome.result
               ? fmt::format("{} at {}", report::json_text({*outcome.result}),
                             replay::duration_text(outcome.finish_tick.value_or(0), tick_rate))
               : "none";
}

}  // namespace

void count_events(const recording::Playback& playback, EventCounts& counts) {
    for (const Event& event : playback.world().events) {
        ++counts[std::string{name_of(event.type, playback.scene().declared())}];
    }
}

std::string event_changes_text(const std::array<EventCounts, 2>& counts) {
    std::vector<std::string> parts;
    for (const auto& [name, both] : differing_counts(counts[0], counts[1])) {
        parts.push_back(fmt::format("{} {} became {}", name, both[0], both[1]));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

Json event_changes_json(const std::array<EventCounts, 2>& counts) {
    Json json = Json::object();
    for (const auto& [name, both] : differing_counts(counts[0], counts[1])) {
        json[name] = {{"expected", both[0]}, {"actual", both[1]}};
    }
    return json;
}

void MatchOutcome::watch(const recording::Playback& playback) {
    const World& world = playback.world();
    count_events(playback, events);
    for (const Event& event : world.events) {
        if (event.type == EventType::death) {
            ++deaths[event.player];
        }
    }
    if (world.game.result && !result) {
        result = world.game.result;
        finish_tick = world.tick - 1;
    }
    last_places.resize(world.players.size());
    std::ranges::transform(world.players, last_places.begin(), &Player::position);
}

std::string outcome_text(const MatchOutcome& before, const MatchOutcome& after,
                         std::uint32_t tick_rate) {
    std::string text = "  Outcome:\n";
    const auto add_line = [&](std::string_view label, const std::string& content) {
        text += content.empty() ? "" : fmt::format("    {:<14}{}\n", label, io::printable(content));
    };
    add_line("deaths",
             became(std::to_string(death_count(before)), std::to_string(death_count(after))));
    std::vector<std::string> players;
    for (const auto& [player, both] : differing_counts(before.deaths, after.deaths)) {
        if (!is_npc(player)) {
            players.push_back(fmt::format("player {}: {} became {}", player, both[0], both[1]));
        }
    }
    if (players.size() > max_listed_players) {
        const std::size_t more = players.size() - max_listed_players;
        players.resize(max_listed_players);
        players.push_back(fmt::format("and {} more", more));
    }
    add_line("", fmt::format("{}", fmt::join(players, "; ")));
    if (before.result || after.result) {
        add_line("result", became(result_text(before, tick_rate), result_text(after, tick_rate)));
    }
    std::array events{before.events, after.events};
    for (EventCounts& counts : events) {
        counts.erase("death");
    }
    add_line("other events", event_changes_text(events));
    return text;
}

Json outcome_json(const MatchOutcome& outcome) {
    return {{"deaths", death_count(outcome)},
            {"result", outcome.result ? report::to_json(*outcome.result) : Json()},
            {"finish_tick", outcome.finish_tick ? Json(*outcome.finish_tick) : Json()},
            {"events", outcome.events}};
}

}  // namespace footfall::testing
