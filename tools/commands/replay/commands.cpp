#include "tools/commands/replay/commands.hpp"

namespace footfall::commands {

cli::Command replay_command() {
    return {
        .name = "replay",
        .summary = "Verify, describe, export, compare, trim, shrink or update recordings",
        .examples = {"footfall replay verify recordings", "footfall replay info match.ffr"},
        .subcommands = {replay::verify_command(), replay::info_command(), replay::export_command(),
                        replay::diff_command(), replay::trim_command(), replay::shrink_command(),
                        replay::update_command()}};
}

}  // namespace footfall::commands
