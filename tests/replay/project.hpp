#pragma once

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/process/process.hpp"

namespace footfall::test {

/// A game team's folder, with a level, a scenario in which player 2 slides at tick 100, and
/// tunings.
struct Project {
    TempFolder folder;

    Project() {
        folder.write("floor.obj", "v -3 0 -70\nv -3 0 5\nv 8 0 5\nv 8 0 -70\nf 1 2 3 4\n");
        folder.write("slide.toml", R"(level = "floor.obj"
ticks = 700
[tuning.move]
walk_speed = 3
[[player]]
position = [0, 0, 0]
input = [{ tick = 0, move = [0, 1] }, { tick = 400, press = ["jump"] }]
[[player]]
position = [5, 0, 0]
input = [{ tick = 0, move = [0, 1], hold = ["run"] }, { tick = 100, press = ["slide"] }]
)");
        folder.write("decay.toml", "[slide]\ndecay = 1.5015\n");
        folder.write("higher.toml", "[jump]\nheight = 1.3\n");
    }

    /// Runs `footfall` here, and requires the exit status.
    Finished run(int status, const Arguments& arguments) const {
        const Finished finished = run_footfall(arguments, {.folder = folder.path()});
        REQUIRE_MESSAGE(finished.status == status, (finished.out + finished.err));
        return finished;
    }

    nlohmann::json json(int status, Arguments arguments) const {
        arguments.emplace_back("--json");
        return nlohmann::json::parse(run(status, arguments).out);
    }

    std::string read(std::string_view name) const { return contents_of(folder.path() / name); }

    void record(const std::string& name, Arguments flags = {}) const {
        flags.insert(flags.begin(), {"run", "slide.toml", "--record", name});
        run(0, flags);
    }
};

}  // namespace footfall::test
