#include "tools/bots/report.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/lib/cli/output.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::bots {
namespace {

double for_each_bot_second(const SwarmReport& report, double total) {
    return report.bot_seconds > 0 ? std::round(total / report.bot_seconds * 100) / 100 : 0;
}

double kbit_s(const SwarmReport& report, std::uint64_t bytes) {
    return for_each_bot_second(report, static_cast<double>(bytes) * 8 / 1000);
}

nlohmann::ordered_json by_name(const auto& names, const auto& counts) {
    nlohmann::ordered_json object;
    for (std::size_t i = 0; i < names.size(); ++i) {
        object[std::string{names[i]}] = counts[i];
    }
    return object;
}

std::string deed_rows(const SwarmReport& report) {
    const auto entered = [&](State state, std::string_view noun) {
        return io::counted(report.states.at(static_cast<std::size_t>(state)), noun);
    };
    const auto raised = [&](EventType type, std::string_view noun) {
        return io::counted(report.events.at(static_cast<std::size_t>(type)), noun);
    };
    return summary_row("Moves",
                       fmt::format("{}, {}, {}, {}, {}", entered(State::walk, "walk"),
                                   entered(State::run, "run"), raised(EventType::jump, "jump"),
                                   entered(State::slide, "slide"), entered(State::roll, "roll"))) +
           summary_row(
               "Combat",
               fmt::format("{}, {}, {}", raised(EventType::projectile_spawn, "throw"),
                           raised(EventType::hit, "hit"), raised(EventType::death, "death")));
}

}  // namespace

SwarmReport& operator+=(SwarmReport& sum, const SwarmReport& other) {
    for (const auto count :
         {&SwarmReport::connected, &SwarmReport::failed, &SwarmReport::dropped,
          &SwarmReport::dismissed, &SwarmReport::snapshots, &SwarmReport::corrections,
          &SwarmReport::bytes_down, &SwarmReport::bytes_up}) {
        sum.*count += other.*count;
    }
    for (const auto counts : {&SwarmReport::problems, &SwarmReport::script_states}) {
        for (const auto& [name, count] : other.*counts) {
            (sum.*counts)[name] += count;
        }
    }
    std::ranges::transform(sum.states, other.states, sum.states.begin(), std::plus{});
    std::ranges::transform(sum.events, other.events, sum.events.begin(), std::plus{});
    sum.falls += other.falls;
    sum.bot_seconds += other.bot_seconds;
    sum.round_trip_ms_seconds += other.round_trip_ms_seconds;
    sum.threads += other.threads;
    sum.busiest_thread = std::max(sum.busiest_thread, other.busiest_thread);
    return sum;
}

nlohmann::ordered_json to_json(const SwarmReport& report) {
    nlohmann::ordered_json states = by_name(state_names, report.states);
    for (const auto& [name, count] : report.script_states) {
        states[name] = count;
    }
    return {{"ok", report.ok()},
            {"connected", report.connected},
            {"failed", report.failed},
            {"dropped", report.dropped},
            {"dismissed", report.dismissed},
            {"problems", report.problems},
            {"seconds", std::round(report.seconds * 100) / 100},
            {"threads", report.threads},
            {"busiest_thread", std::round(report.busiest_thread * 1000) / 1000},
            {"snapshots", report.snapshots},
            {"corrections", report.corrections},
            {"down_kbit_s", kbit_s(report, report.bytes_down)},
            {"up_kbit_s", kbit_s(report, report.bytes_up)},
            {"round_trip_ms", for_each_bot_second(report, report.round_trip_ms_seconds)},
            {"states", states},
            {"events", by_name(event_names, report.events)},
            {"fell_out", to_json(report.falls)}};
}

std::string to_text(const SwarmReport& report) {
    std::string bots = fmt::format("{} connected over UDP", io::with_commas(report.connected));
    if (report.failed > 0) {
        bots += fmt::format(", {} could not", io::with_commas(report.failed));
    }
    std::string text =
        summary_row("Bots", fmt::format("{}, {} dropped", bots, io::with_commas(report.dropped)));
    for (const auto& [cause, count] : report.problems) {
        text +=
            summary_row("", fmt::format("{}: {}", io::counted(count, "bot"), io::printable(cause)));
    }
    if (report.connected == 0) {
        return text;
    }
    text += deed_rows(report);
    if (report.falls.count > 0) {
        text += summary_row("Fell out", to_text(report.falls));
    }
    return text +
           summary_row(
               "Network",
               fmt::format("{:.1f} kbit/s down and {:.1f} up for each bot, {:.0f} ms round trip",
                           kbit_s(report, report.bytes_down), kbit_s(report, report.bytes_up),
                           for_each_bot_second(report, report.round_trip_ms_seconds))) +
           summary_row("", fmt::format("{}, {}", io::counted(report.snapshots, "snapshot"),
                                       io::counted(report.corrections, "correction")));
}

std::string summary_row(std::string_view label, std::string_view text) {
    return fmt::format("  {}{}\n", cli::styled(cli::Style::faint, fmt::format("{:<11}", label)),
                       text);
}

}  // namespace footfall::bots
