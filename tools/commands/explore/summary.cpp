#include "tools/commands/explore/summary.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tools/lib/cli/output.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/shell.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/report/falls.hpp"

namespace footfall::explore {
namespace {

using Json = nlohmann::ordered_json;

/// An escape that is wider than this is told as a stretch.
constexpr float wide_metres = 10;

std::string_view kind_name(const Finding& finding) {
    return finding_kind_names.at(static_cast<std::size_t>(finding.kind));
}

Box extent_of(const Finding& finding) {
    Box box;
    for (const Vec3 place : finding.places) {
        box = including(box, place);
    }
    return box;
}

std::string sentence_of(const Finding& finding, const Level& level) {
    const std::string at = fmt::format("{}", report::shown_place(finding.position, level));
    const std::string name = io::in_quotes(finding.name);
    if (finding.kind == FindingKind::unreached) {
        return !finding.is_of_spawns ? fmt::format("nobody entered {} at {}", name, at)
               : finding.places.size() == 1
                   ? fmt::format("no way leads from the rest of the level to {} at {}", name, at)
                   : fmt::format("no way leads from the rest of the level to {} around {}",
                                 io::counted(finding.places.size(), "spawn point"), at);
    }
    const std::string where = finding.name.empty() ? at : fmt::format("{}, by {}", at, name);
    const Vec3 size = extent_of(finding).max - extent_of(finding).min;
    const std::string area = std::max(size.x, size.z) > wide_metres
                                 ? fmt::format("; it spans {:.0f} m by {:.0f} m", size.x, size.z)
                                 : "";
    return fmt::format(
        fmt::runtime(finding.kind == FindingKind::escape ? "a player falls out of the level at {}{}"
                                                         : "a player cannot get out from {}{}"),
        where, area);
}

std::string search_text(const Outcome& outcome) {
    return fmt::format(
        "{}{} in {:.1f} s on {}",
        outcome.coverage ? fmt::format("{:.1f} % of the navmesh, ", 100 * *outcome.coverage) : "",
        io::counted(outcome.ticks, "tick"), outcome.seconds,
        io::counted(outcome.threads, "thread"));
}

std::string totals_text(const Outcome& outcome) {
    const auto count = [&](FindingKind kind) {
        return static_cast<std::uint64_t>(
            std::ranges::count_if(outcome.entries, [&](const Entry& entry) {
                return entry.finding.kind == kind && !entry.is_intended();
            }));
    };
    const auto intended = std::ranges::count_if(outcome.entries, &Entry::is_intended);
    return fmt::format("{}, {}, {} unreached{}", io::counted(count(FindingKind::escape), "escape"),
                       io::counted(count(FindingKind::trap), "trap"), count(FindingKind::unreached),
                       intended > 0 ? fmt::format(", and {} intended", intended) : "");
}

Json entry_json(const Entry& entry, const Level& level) {
    const Finding& finding = entry.finding;
    Json json{{"kind", kind_name(finding)},
              {"position", report::shown_place(finding.position, level)},
              {"name", finding.name},
              {"scenario", entry.scenario.empty() ? Json() : Json(entry.scenario.string())},
              {"min", report::shown_place(extent_of(finding).min, level)},
              {"max", report::shown_place(extent_of(finding).max, level)},
              {"message", sentence_of(finding, level)}};
    if (entry.is_intended()) {
        json["marked_by"] = entry.mark;
    }
    return json;
}

}  // namespace

void print_text(std::FILE* stream, const Outcome& outcome, const Archive& archive) {
    const Scene& scene = archive.scene();
    fmt::print(stream, "{}: {}\n", io::printable(outcome.level_name), search_text(outcome));
    std::size_t number = 0;
    for (const Entry& entry : outcome.entries) {
        if (entry.is_intended()) {
            continue;
        }
        const std::string kind = fmt::format("{:<9}", kind_name(entry.finding));
        fmt::print(stream, "{:>3} {} {}\n", ++number,
                   stream == stdout && entry.is_fault() ? cli::styled(cli::Style::bad, kind) : kind,
                   sentence_of(entry.finding, *scene.level));
        if (!entry.scenario.empty()) {
            fmt::print(stream, "{:14}footfall view {}    # {:.1f} s\n", "",
                       io::printable(io::shell_word(entry.scenario.string())),
                       static_cast<double>(entry.scenario_ticks) / scene.tick_rate);
        }
    }
    fmt::print(stream, "{}. The map is {}\n", totals_text(outcome),
               io::printable(outcome.map.string()));
}

void print_json(const Outcome& outcome, const Archive& archive) {
    const Level& level = *archive.scene().level;
    Json json{
        {"ok", std::ranges::none_of(outcome.entries, &Entry::is_fault)},
        {"level", outcome.level_name},
        {"coverage", outcome.coverage ? Json(std::round(*outcome.coverage * 1e4) / 1e4) : Json()},
        {"findings", Json::array()},
        {"intended", Json::array()},
        {"doubtful", Json::array()},
        {"thorough", outcome.is_thorough},
        {"cells", archive.cells().size()},
        {"ticks", outcome.ticks},
        {"threads", outcome.threads},
        {"seconds", std::round(outcome.seconds * 100) / 100},
        {"map", outcome.map.string()}};
    for (const Entry& entry : outcome.entries) {
        json[entry.is_intended() ? "intended" : "findings"].push_back(entry_json(entry, level));
    }
    for (const Vec3 place : outcome.doubtful) {
        json["doubtful"].push_back(report::shown_place(place, level));
    }
    cli::print_json(json);
}

std::vector<report::TestCase> test_cases(const Outcome& outcome, const Level& level) {
    using Verdict = report::TestCase::Outcome;
    std::vector<report::TestCase> cases{
        {.name = outcome.level_name, .seconds = outcome.seconds, .message = search_text(outcome)}};
    for (const Entry& entry : outcome.entries) {
        cases.push_back(
            {.name = fmt::format("{}: {}{} at {}", outcome.level_name,
                                 entry.is_intended() ? "intended " : "", kind_name(entry.finding),
                                 report::shown_place(entry.finding.position, level)),
             .outcome = entry.is_fault() ? Verdict::failed : Verdict::passed,
             .message = sentence_of(entry.finding, level),
             .details = entry.scenario.string()});
    }
    return cases;
}

}  // namespace footfall::explore
