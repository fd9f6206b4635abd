#include "tools/lib/cli/command.hpp"

#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/lib/tuning/reference.hpp"
#include "tools/lib/tuning/tuning_file.hpp"

namespace footfall::commands {
namespace {

struct TuningOptions {
    std::filesystem::path file;
    std::string preset;
    bool markdown = false;
};

Result<cli::Exit> print_tuning(const TuningOptions& options, const cli::Context& context) {
    if (options.markdown) {
        if (context.json) {
            return fail("--markdown and --json cannot both be given");
        }
        fmt::print("{}", tuning::tuning_reference());
        return cli::Exit::success;
    }
    bool pin_rules = false;
    return tuning::read_tuning_changes(options.file)
        .and_then([&](tuning::TuningChanges&& changes) {
            if (!options.preset.empty()) {
                changes.preset = options.preset;
            }
            pin_rules = changes.rules.has_value();
            return tuning::changed(default_tuning(), changes);
        })
        .map([&](const Tuning& tuning) {
            fmt::print("{}", context.json ? tuning::tuning_as_json(tuning)
                                          : tuning::tuning_as_toml(tuning, pin_rules));
            return cli::Exit::success;
        });
}

}  // namespace

cli::Command tuning_command() {
    auto options = std::make_shared<TuningOptions>();
    return {
        .name = "tuning",
        .summary = "Print every tuning key, with its unit and meaning, as a TOML file",
        .examples = {"footfall tuning > game.toml", "footfall tuning --preset action",
                     "footfall tuning --tuning game.toml --json"},
        .flags = {{"--tuning FILE", options->file, "Check this file, and print what it amounts to"},
                  {fmt::format("--preset {}", fmt::join(preset_names, "|")), options->preset,
                   "Start from this preset"},
                  {"--markdown", options->markdown, "Print the reference page instead"}},
        .run = [options](const cli::Context& context) { return print_tuning(*options, context); }};
}

}  // namespace footfall::commands
