#include "generated/commands.hpp"
#include "tools/lib/cli/parser/program.hpp"

int main(int argc, char** argv) {
    using namespace footfall;
    return cli::run_program(
        {.name = "footfall",
         .summary = std::string{commands::program_summary},
         .details = "The exit status is 0 on success, 1 if a check failed, and "
                    "2 for bad usage or input.",
         .examples = {"footfall demo", "footfall serve --help", "footfall --version"},
         .subcommands = commands::all_commands()},
        commands::program_version, std::vector<std::string>{argv + 1, argv + argc});
}
