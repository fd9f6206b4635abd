#pragma once

// How a folder describes a command of the `footfall` program. Its CMakeLists.txt says
// `footfall_command(greet <library>...)`, and one of its sources defines:
//
//     cli::Command greet_command() {
//         auto options = std::make_shared<GreetOptions>();
//         return {.name = "greet",
//                 .summary = "Greet a player",
//                 .examples = {"footfall greet Ada --times 3"},
//                 .flags = {{"NAME", options->name, "Whom to greet"},
//                           {"--times N", options->times, "How often", {1, 100}}},
//                 .run = [options](const cli::Context& context) { return greet(*options, context);
//                 }};
//     }
//
// Each command also gets --help, --json, --config, --log-level and --log-format, and each of its
// flags can be set by a FOOTFALL_* variable or by a key of the --config file.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/result.hpp"

namespace footfall::cli {

/// The exit status. An `Error` in its place is printed, and counts as `bad_input`.
enum class Exit : std::uint8_t { success, check_failed, bad_input };

/// Where a flag's value goes. What the variable holds beforehand is the default that --help shows.
class Variable {
public:
    template <class... T>
    using PointerTo =
        std::variant<bool*, std::vector<std::string>*, std::vector<std::filesystem::path>*, T*...,
                     std::optional<T>*...>;
    using Pointer = PointerTo<int, std::uint32_t, std::uint64_t, float, double, std::string,
                              std::filesystem::path>;

    template <class T>
        requires std::is_constructible_v<Pointer, T*>
    Variable(T& variable) : pointer_{&variable} {}

    const Pointer& pointer() const { return pointer_; }

private:
    Pointer pointer_;
};

/// The numbers that a flag accepts, both ends included. They are always finite.
struct Range {
    double min = std::numeric_limits<double>::lowest();
    double max = std::numeric_limits<double>::max();
};

struct Flag {
    /// "--watch" is a switch and "--level FILE" takes a value. "--up y|z" takes one of those words.
    /// "FILE" is an argument, "[FILE]" an optional one, and "PATH..." one or more.
    std::string usage;
    Variable variable;
    std::string help;
    Range range{};
    bool required = false;  ///< For a named flag; an argument says so in `usage`.
};

struct Context {
    bool json = false;  ///< Standard output is to be one JSON object.
};

struct Command {
    std::string name;
    std::string summary;                ///< One line, with no full stop.
    std::string details;                ///< Further paragraphs for its --help.
    std::vector<std::string> examples;  ///< Whole command lines; at least one.
    std::vector<Flag> flags;
    std::function<Result<Exit>(const Context&)> run;
    std::vector<Command> subcommands;  ///< In place of `flags` and `run`.
};

}  // namespace footfall::cli
