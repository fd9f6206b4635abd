#include "tools/lib/cli/parser/program.hpp"

#include <algorithm>
#include <cstdio>
#include <exception>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/lib/cli/log.hpp"
#include "tools/lib/cli/parser/arguments.hpp"
#include "tools/lib/cli/parser/help.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::cli {
namespace {

constexpr int bad_input_status = static_cast<int>(Exit::bad_input);

struct CommonOptions {
    bool json = false;
    std::filesystem::path config;
    std::string log_level = "info";
    std::string log_format = "text";
};

std::vector<Flag> common_flags(CommonOptions& options) {
    return {
        {"--json", options.json, "Write the result as one JSON object"},
        {"--config FILE", options.config,
         "Take flags from a TOML file, as log_level = \"debug\". A variable such as "
         "FOOTFALL_LOG_LEVEL beats the file, and a flag beats both"},
        {"--log-level debug|info|warning|error|off", options.log_level, "The least that is logged"},
        {"--log-format text|json", options.log_format, "The form of each log line"},
    };
}

void add_flags(Command& command, const std::vector<Flag>& flags) {
    command.flags.insert(command.flags.end(), flags.begin(), flags.end());
    for (Command& subcommand : command.subcommands) {
        add_flags(subcommand, flags);
    }
}

Command completion_command(const Command& program) {
    auto shell = std::make_shared<std::string>();
    return {.name = "completion",
            .summary = "Print a script with which a shell completes commands and flags",
            .examples = {"source <(footfall completion bash)"},
            .flags = {{"bash|zsh|fish", *shell, "The shell"}},
            .run = [shell, &program](const Context& context) -> Result<Exit> {
                const std::string script = completion_script(program, *shell);
                fmt::print("{}", context.json
                                     ? fmt::format("{{\"script\": {}}}\n", io::json_string(script))
                                     : script);
                return Exit::success;
            }};
}

/// A command line, split where the commands' names end.
struct Invocation {
    const Command* command = nullptr;
    std::vector<std::string> names;
    std::vector<std::string> rest;
    std::string path;
    bool wants_help = false;
};

/// How many words make up the common flag at `word`, which may come before a command's name.
std::size_t common_flag_words(const Command& group, const std::string& word) {
    for (const Flag& flag : group.flags) {
        const std::string name = flag.usage.substr(0, flag.usage.find(' '));
        if (word == flag.usage || word.starts_with(name + '=')) {
            return 1;
        }
        if (word == name) {
            return 2;
        }
    }
    return 0;
}

Invocation find_command(const Command& program, std::span<const std::string> arguments) {
    Invocation call{.command = &program, .path = program.name};
    std::size_t flag_words = 0;
    bool only_arguments = false;
    for (const std::string& word : arguments) {
        const bool choosing = !call.command->subcommands.empty();
        const auto chosen = std::ranges::find(call.command->subcommands, word, &Command::name);
        if (choosing && flag_words == 0) {
            flag_words = common_flag_words(*call.command, word);
        }
        only_arguments = only_arguments || word == "--";
        if (flag_words > 0) {
            --flag_words;
            call.rest.push_back(word);
        } else if (!only_arguments &&
                   (word == "--help" || word == "-h" || (choosing && word == "help"))) {
            call.wants_help = true;
        } else if (chosen != call.command->subcommands.end()) {
            call.command = &*chosen;
            call.names.push_back(word);
            call.path += ' ' + word;
        } else if (choosing) {
            call.rest = {word};
            break;
        } else {
            call.rest.push_back(word);
        }
    }
    return call;
}

Error missing_command(const Invocation& call) {
    std::vector<std::string_view> known;
    known.reserve(call.command->subcommands.size());
    for (const Command& subcommand : call.command->subcommands) {
        known.emplace_back(subcommand.name);
    }
    if (call.rest.empty() || call.rest.front().starts_with('-')) {
        return {fmt::format("a command must come first: one of {}", fmt::join(known, ", "))};
    }
    return {io::unknown("command", call.rest.front(), known)};
}

Result<> read_settings(const Command& program, const Invocation& call) {
    Result<Settings> settings = argument_settings(*call.command, call.rest);
    if (!settings) {
        return fail(settings.error());
    }
    // Merging keeps what is already there.
    settings->merge(environment_settings(*call.command));
    if (const auto config = settings->find("config"); config != settings->end()) {
        Result<Settings> from_file =
            file_settings(config->second.values.back(), program, call.names, *call.command);
        if (!from_file) {
            return fail(from_file.error());
        }
        settings->merge(*from_file);
    }
    return apply_settings(*settings, *call.command);
}

void start_logs(const CommonOptions& options) {
    constexpr auto levels =
        std::to_array<std::string_view>({"debug", "info", "warning", "error", "off"});
    set_up_logs(
        static_cast<LogLevel>(std::ranges::find(levels, options.log_level) - levels.begin()),
        options.log_format == "json" ? LogFormat::json : LogFormat::text);
}

Result<Exit> run_invocation(const Command& program, const Invocation& call,
                            const CommonOptions& options) {
    if (!call.command->subcommands.empty()) {
        return fail(missing_command(call));
    }
    try {
        if (const Result<> read = read_settings(program, call); !read) {
            return fail(read.error());
        }
        start_logs(options);
        Result<Exit> exit = call.command->run({.json = options.json});
        if (exit && (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)) {
            return fail("cannot write to standard output");
        }
        return exit;
    } catch (const std::bad_alloc&) {
        return fail("out of memory");
    } catch (const std::system_error& error) {
        return fail(error.what());
    }
}

void report_error(const Invocation& call, const CommonOptions& options, const Error& error) {
    if (options.json || std::ranges::count(call.rest, "--json") > 0) {
        const std::string object =
            fmt::format("{{\"ok\": false, \"error\": {}}}\n", io::json_string(error.message));
        std::fputs(object.c_str(), stdout);
    }
    if (options.log_format == "json") {
        set_up_logs(LogLevel::error, LogFormat::json);
        log_message(LogLevel::error, error.message);
    } else {
        fmt::print(stderr, "{}: {}\n", call.path, io::printable(error.message));
    }
}

}  // namespace

int run_program(Command program, std::string_view version, std::span<const std::string> arguments) {
    CommonOptions options;
    const std::vector<Flag> common = common_flags(options);
    program.subcommands.push_back(completion_command(program));
    add_flags(program, common);

    if (!arguments.empty() && (arguments[0] == "--version" || arguments[0] == "-V")) {
        fmt::print("{} {}\n", program.name, version);
        return 0;
    }
    const Invocation call = find_command(program, arguments);
    if (call.wants_help || arguments.empty()) {
        fmt::print(call.wants_help ? stdout : stderr, "{}",
                   help_text(*call.command, call.path, common.size()));
        return call.wants_help ? 0 : bad_input_status;
    }
    const Result<Exit> exit = run_invocation(program, call, options);
    if (!exit) {
        report_error(call, options, exit.error());
        return bad_input_status;
    }
    return static_cast<int>(*exit);
}

}  // namespace footfall::cli
