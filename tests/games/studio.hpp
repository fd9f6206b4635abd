#pragma once

#include <sstream>

#include <fmt/format.h>

#include "tests/end_to_end/checks.hpp"

namespace footfall::test {

/// It ends a level in OBJ, and saves the search for spawn points.
inline constexpr std::string_view spawn_point =
    "o spawn\nv 0 0 0\nv 0.1 0 0\nv 0 0 0.1\nf -3 -2 -1\n";

/// A square floor in OBJ.
inline std::string floor_at(int height) {
    return fmt::format("v -40 {0} -40\nv -40 {0} 40\nv 40 {0} 40\nv 40 {0} -40\nf 1 2 3 4\n",
                       height);
}

/// A folder in which a game team runs `footfall`.
struct Studio {
    TempFolder folder;

    void write(const std::filesystem::path& name, std::string_view text) const {
        std::filesystem::create_directories((folder.path() / name).parent_path());
        folder.write(name.string(), text);
    }

    std::string read(std::string_view name) const { return contents_of(folder.path() / name); }

    /// Requires the exit status.
    Finished run(int status, const Arguments& arguments) const {
        Finished finished = run_footfall(arguments, {.folder = folder.path()});
        REQUIRE_MESSAGE(finished.status == status, (finished.out + finished.err));
        return finished;
    }

    nlohmann::json json(int status, const Arguments& arguments) const {
        return nlohmann::json::parse(run(status, arguments + Arguments{"--json"}).out);
    }

    /// Plays the text as the scenario s.toml.
    nlohmann::json play(int status, std::string_view scenario, const Arguments& flags = {}) const {
        write("s.toml", scenario);
        return json(status, Arguments{"run", "s.toml"} + flags).at("scenarios").at(0);
    }

    std::vector<nlohmann::json> trace(std::string_view scenario,
                                      const Arguments& flags = {}) const {
        write("s.toml", scenario);
        std::istringstream text{run(0, Arguments{"run", "s.toml", "--trace", "-"} + flags).out};
        std::vector<nlohmann::json> lines;
        for (std::string line; std::getline(text, line);) {
            lines.push_back(nlohmann::json::parse(line));
        }
        return lines;
    }
};

}  // namespace footfall::test
