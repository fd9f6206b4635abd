#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/archive/recording_file.hpp"
#include "tools/commands/replay/commands.hpp"
#include "tools/lib/cli/output.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/replay/explanation.hpp"
#include "tools/lib/replay/two_paths.hpp"
#include "tools/lib/report/outputs.hpp"

namespace footfall::replay {
namespace {

using Json = nlohmann::ordered_json;
using recording::Playback;
using recording::Recording;

struct DiffOptions {
    std::filesystem::path first;
    std::filesystem::path second;
    std::filesystem::path plot;
};

/// Where two recordings first differ, over the ticks that both have.
struct Comparison {
    std::uint64_t shared_ticks = 0;
    std::optional<std::uint64_t> input_tick;
    std::optional<recording::Divergence> divergence;
};

/// The first tick from this one that neither has in a gap.
std::uint64_t next_shared(const Recording& first, const Recording& second, std::uint64_t tick) {
    while (first.next_kept(tick) != tick || second.next_kept(tick) != tick) {
        tick = second.next_kept(first.next_kept(tick));
    }
    return tick;
}

recording::TickRange overlap_of(const Recording& first, const Recording& second) {
    const std::uint64_t start = std::max(first.ticks().first, second.ticks().first);
    return {start, std::max(start, std::min(first.ticks().end, second.ticks().end))};
}

Result<Comparison> compare_ticks(const Recording& first, const Recording& second) {
    Comparison comparison;
    recording::TickReader first_reader{first};
    recording::TickReader second_reader{second};
    const auto [start, end] = overlap_of(first, second);
    for (std::uint64_t tick = next_shared(first, second, start); tick < end;
         tick = next_shared(first, second, tick + 1)) {
        const auto one = first_reader.at(tick);
        const auto other = second_reader.at(tick);
        if (!one || !other) {
            return fail(one ? other.error() : one.error());
        }
        ++comparison.shared_ticks;
        if (!comparison.input_tick && (*one)->input != (*other)->input) {
            comparison.input_tick = tick;
        }
        if (!comparison.divergence && (*one)->hash != (*other)->hash) {
            comparison.divergence = {tick, (*one)->hash, (*other)->hash, tick};
        }
    }
    return comparison;
}

/// Fills in the fields, at the first tick from the divergence at which both worlds are known.
Result<> find_fields(Playback& first, Playback& second, std::uint64_t end,
                     recording::Divergence& divergence) {
    for (std::uint64_t tick = divergence.tick + 1; tick <= end; ++tick) {
        if (auto moved = first.seek(tick).and_then([&] { return second.seek(tick); }); !moved) {
            return moved;
        }
        if (first.world().tick != second.world().tick) {
            break;
        }
        if (first.matches() && second.matches()) {
            divergence.compared_tick = first.world().tick - 1;
            divergence.differences = recording::differences(
                first.world(), second.world(), recording::max_reported_differences,
                first.scene().declared(), second.scene().declared());
            break;
        }
    }
    return {};
}

std::vector<Cause> differences_in_setting(const Recording& first, const Recording& second,
                                          const Comparison& comparison) {
    std::vector<Cause> found =
        changes_between({first.build(), first.scene()}, {second.build(), second.scene()});
    if (first.scene().tick_rate != second.scene().tick_rate) {
        found.push_back(
            {"tick_rate", fmt::format("another tick rate: {} became {}", first.scene().tick_rate,
                                      second.scene().tick_rate)});
    }
    if (first.seed() != second.seed()) {
        found.push_back(
            {"seed", fmt::format("another seed: {} became {}", first.seed(), second.seed())});
    }
    if (comparison.input_tick) {
        found.push_back({"input", fmt::format("other commands, joins or leaves, from tick {}",
                                              *comparison.input_tick)});
    }
    if (first.ticks() != second.ticks() || !std::ranges::equal(first.gaps(), second.gaps())) {
        found.push_back(
            {"length", fmt::format("other ticks: {} became {}, of which both have {}",
                                   ticks_text(first.ticks()), ticks_text(second.ticks()),
                                   io::with_commas(comparison.shared_ticks))});
    }
    return found;
}

void print_diff(const Comparison& comparison, const std::vector<Cause>& settings,
                const std::optional<Explanation>& explanation, const cli::Context& context) {
    if (context.json) {
        cli::print_json(Json{{"ok", settings.empty() && !explanation},
                             {"shared_ticks", comparison.shared_ticks},
                             {"changes", as_json(settings)},
                             {"divergence", explanation ? as_json(*explanation) : Json()}});
    } else if (explanation) {
        fmt::print("The second {}\n{}", headline(*explanation), details(*explanation));
    } else {
        fmt::print("{}{}\n",
                   comparison.shared_ticks == 0 ? "They have no tick in common"
                                                : "The results are the same in " +
                                                      io::counted(comparison.shared_ticks, "tick"),
                   settings.empty() ? "" : ". The second has");
        for (const Cause& change : settings) {
            fmt::print("  {}\n", change.text);
        }
    }
}

Result<cli::Exit> diff(const Recording& first, const Recording& second, const DiffOptions& options,
                       const cli::Context& context) {
    auto comparison = compare_ticks(first, second);
    auto expected = Playback::as_recorded(first);
    auto actual = Playback::as_recorded(second);
    if (!comparison || !expected || !actual) {
        return fail(!comparison ? comparison.error()
                    : !expected ? expected.error()
                                : actual.error());
    }
    const recording::TickRange overlap = overlap_of(first, second);
    const std::vector<Cause> settings = differences_in_setting(first, second, *comparison);
    std::optional<Explanation> explanation;
    std::optional<Parting> parting;
    Result<> result;
    if (auto& divergence = comparison->divergence) {
        result = find_fields(*expected, *actual, overlap.end, *divergence);
        explanation = explain(second, *divergence, settings);
        explanation->expected_scene = first.scene();
        parting = {divergence->tick, explanation->player};
    }
    if (result && !options.plot.empty()) {
        result = actual->seek(overlap.first).and_then([&] {
            return plot_two_paths(options.plot,
                                  options.second.string() + " over " + options.first.string(),
                                  second.scene(), overlap, *expected, *actual, parting);
        });
    }
    return result.map([&] {
        print_diff(*comparison, settings, explanation, context);
        return settings.empty() && !explanation ? cli::Exit::success : cli::Exit::check_failed;
    });
}

Result<cli::Exit> diff_files(const DiffOptions& options, const cli::Context& context) {
    // The verdict takes standard output, in either form.
    const auto first =
        report::plan_outputs({{options.first, options.second}, {options.plot}}, {.json = true})
            .and_then(
                [&](std::FILE* /*stream*/) { return archive::open_recording(options.first); });
    const auto second = archive::open_recording(options.second);
    if (!first || !second) {
        return fail(first ? second.error() : first.error());
    }
    return diff(*first, *second, options, context)
        .map_error(archive::in_file(options.first.string() + " and " + options.second.string()));
}

}  // namespace

cli::Command diff_command() {
    auto options = std::make_shared<DiffOptions>();
    return {
        .name = "diff",
        .summary = "Compare two recordings: their settings, commands and results",
        .details = "The first is taken as what is expected. Exits 1 if they differ.",
        .examples = {"footfall replay diff before.ffr after.ffr --plot change.svg"},
        .flags = {{"FIRST", options->first, "A recording"},
                  {"SECOND", options->second, "Another"},
                  {"--plot FILE", options->plot, "Draw the two paths where they part, as SVG"}},
        .run = [options](const cli::Context& context) { return diff_files(*options, context); }};
}

}  // namespace footfall::replay
