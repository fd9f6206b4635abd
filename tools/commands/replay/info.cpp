#include <ctime>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "server/archive/recording_file.hpp"
#include "tools/commands/replay/commands.hpp"
#include "tools/lib/cli/output.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/replay/explanation.hpp"
#include "tools/lib/report/trace.hpp"
#include "tools/lib/tuning/reference.hpp"
#include "tools/lib/tuning/tuning_file.hpp"

namespace footfall::replay {
namespace {

using Json = nlohmann::ordered_json;
using recording::Recording;

/// Who played, found without simulating.
struct Attendance {
    struct Stay {
        recording::Member member;
        std::uint64_t joined = 0;
        std::optional<std::uint64_t> left;
    };

    std::map<PlayerId, Stay> stays;
    std::size_t peak = 0;
    std::uint64_t player_ticks = 0;

    void add(std::span<const recording::Member> members, std::uint64_t tick) {
        for (const recording::Member& member : members) {
            stays.try_emplace(member.player, Stay{member, tick});
        }
    }
};

Result<Attendance> attendance_of(const Recording& recording) {
    Attendance attendance;
    recording::TickReader reader{recording};
    const auto [first, end] = recording.ticks();
    for (std::uint64_t next = first; next < end; ++next) {
        const std::uint64_t tick = recording.next_kept(next);
        if (tick == first || tick != std::exchange(next, tick)) {
            const auto keyframe = recording.keyframe_before(tick);
            if (!keyframe) {
                return fail(keyframe.error());
            }
            attendance.add(keyframe->members, tick);
        }
        const auto recorded = reader.at(tick);
        if (!recorded) {
            return fail(recorded.error());
        }
        const TickInput& input = (*recorded)->input;
        attendance.add((*recorded)->joined, tick);
        for (const PlayerId player : input.leaves) {
            attendance.stays[player].left = tick;
        }
        attendance.peak = std::max(attendance.peak, input.commands.size());
        attendance.player_ticks += input.commands.size();
    }
    return attendance;
}

/// Without the level; 0 if nobody played.
std::uint64_t bytes_per_player_hour(const Recording& recording, const Attendance& attendance) {
    const std::uint64_t bytes = recording.file_bytes() - recording.level_bytes();
    return attendance.player_ticks > 0
               ? bytes * 3600 * recording.scene().tick_rate / attendance.player_ticks
               : 0;
}

std::string utc_text(std::time_t seconds) {
    std::tm parts{};
    std::array<char, 64> text{};
    if (gmtime_r(&seconds, &parts) == nullptr) {
        return "at an impossible time";
    }
    return {text.data(), std::strftime(text.data(), text.size(), "%F %T UTC", &parts)};
}

void print_players(const Attendance& attendance) {
    constexpr std::size_t max_listed = 16;
    fmt::print("Players    {}, at most {} at once\n", io::with_commas(attendance.stays.size()),
               io::with_commas(attendance.peak));
    std::size_t listed = 0;
    for (const auto& [id, stay] : attendance.stays) {
        if (listed++ == max_listed) {
            fmt::print("           and {} more; --json lists all\n",
                       attendance.stays.size() - max_listed);
            break;
        }
        fmt::print("           {}{} from tick {}{}\n", id,
                   stay.member.name.empty() ? "" : " " + io::in_quotes(stay.member.name),
                   stay.joined, stay.left ? fmt::format(", left at {}", *stay.left) : "");
    }
}

std::vector<std::string> script_files(const Scene& scene) {
    std::vector<std::string> names;
    for (std::size_t i = 0; scene.script && i < scene.script->files.size(); ++i) {
        names.push_back(scene.script->files[i].name);
    }
    return names;
}

void print_info(const Recording& recording, const Attendance& attendance) {
    const recording::Description& about = recording.description();
    const recording::Build& build = recording.build();
    const Scene& scene = recording.scene();
    const Level& level = *scene.level;
    fmt::print("Session    {}{}\n", io::in_quotes(about.session),
               about.started_at != 0 ? ", started " + utc_text(about.started_at) : "");
    fmt::print("Length     {} at {} Hz ({}), {}\n", ticks_text(recording.ticks()), scene.tick_rate,
               duration_text(recording.ticks().size(), scene.tick_rate),
               recording.truncated() ? "truncated" : "whole");
    for (const recording::TickRange& gap : recording.gaps()) {
        fmt::print("           lacks {}\n", ticks_text(gap));
    }
    fmt::print("Level      {}: {}, {}, {}\n",
               about.level_name.empty() ? "built in" : io::in_quotes(about.level_name),
               io::counted(level.mesh.triangles.size(), "triangle"),
               io::counted(level.platforms.size(), "platform"),
               io::counted(level.props.size(), "prop"));
    std::vector<std::string> settings;
    for (const std::string& key : tuning::differing_keys(default_tuning(), scene.tuning)) {
        settings.push_back(fmt::format("{} {}", key, tuning::value_text(key, scene.tuning)));
    }
    fmt::print("Tuning     the defaults{}{}\n", settings.empty() ? "" : ", but ",
               fmt::join(settings, ", "));
    if (scene.script) {
        fmt::print("Script     {}\n",
                   io::printable(fmt::format("{}", fmt::join(script_files(scene), ", "))));
    }
    fmt::print("Seed       {}\n", recording.seed());
    fmt::print("Written by {}: format {}, rules {}, fingerprint {} ({} this build's)\n",
               io::printable(build.writer), build.format_version, build.rules_version,
               report::hash_text(build.fingerprint),
               build.fingerprint == recording::this_build(scene).fingerprint ? "as" : "not");
    fmt::print("Keeps      every tick's {}, and {}\n", about.keeps_states ? "state" : "hash",
               io::counted(recording.keyframe_ticks().size(), "keyframe"));
    fmt::print("Size       {}, of which the level is {}; {} for each player-hour\n",
               io::byte_size(recording.file_bytes()), io::byte_size(recording.level_bytes()),
               io::byte_size(bytes_per_player_hour(recording, attendance)));
    print_players(attendance);
}

Json info_json(const std::filesystem::path& file, const Recording& recording,
               const Attendance& attendance) {
    const recording::Description& about = recording.description();
    const Scene& scene = recording.scene();
    Json players = Json::array();
    for (const auto& [id, stay] : attendance.stays) {
        players.push_back({{"id", id},
                           {"name", stay.member.name},
                           {"client_id", std::to_string(stay.member.client_id)},
                           {"joined", stay.joined},
                           {"left", stay.left ? Json(*stay.left) : Json()}});
    }
    Json gaps = Json::array();
    for (const recording::TickRange& gap : recording.gaps()) {
        gaps.push_back({{"first_tick", gap.first}, {"ticks", gap.size()}});
    }
    return {{"path", file.string()},
            {"session", about.session},
            {"started_at", about.started_at != 0 ? Json(about.started_at) : Json()},
            {"first_tick", recording.ticks().first},
            {"ticks", recording.ticks().size()},
            {"tick_rate", scene.tick_rate},
            {"truncated", recording.truncated()},
            {"gaps", std::move(gaps)},
            {"level",
             {{"name", about.level_name},
              {"triangles", scene.level->mesh.triangles.size()},
              {"platforms", scene.level->platforms.size()},
              {"props", scene.level->props.size()}}},
            {"tuning", Json::parse(tuning::tuning_as_json(scene.tuning))},
            {"script", script_files(scene)},
            {"seed", std::to_string(recording.seed())},
            {"writer", recording.build().writer},
            {"format_version", recording.build().format_version},
            {"rules_version", recording.build().rules_version},
            {"fingerprint", report::hash_text(recording.build().fingerprint)},
            {"keeps_states", about.keeps_states},
            {"keyframes", recording.keyframe_ticks().size()},
            {"bytes", recording.file_bytes()},
            {"level_bytes", recording.level_bytes()},
            {"bytes_per_player_hour", bytes_per_player_hour(recording, attendance)},
            {"peak_players", attendance.peak},
            {"players", std::move(players)}};
}

Result<cli::Exit> describe(const std::filesystem::path& file, const cli::Context& context) {
    return archive::open_recording(file, {recording::level_alone})
        .and_then([&](const Recording& recording) {
            return attendance_of(recording)
                .map_error(archive::in_file(file))
                .map([&](Attendance&& all) {
                    if (context.json) {
                        cli::print_json(info_json(file, recording, all));
                    } else {
                        print_info(recording, all);
                    }
                    return cli::Exit::success;
                });
        });
}

}  // namespace

cli::Command info_command() {
    auto file = std::make_shared<std::filesystem::path>();
    return {.name = "info",
            .summary = "Describe a recording: its length, level, tuning, players and size",
            .examples = {"footfall replay info jump.ffr", "footfall replay info jump.ffr --json"},
            .flags = {{"RECORDING", *file, "A recording"}},
            .run = [file](const cli::Context& context) { return describe(*file, context); }};
}

}  // namespace footfall::replay
