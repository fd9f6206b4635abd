#include "tools/lib/cli/parser/arguments.hpp"

#include <fmt/format.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "tools/lib/cli/parser/flag.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::cli {
namespace {

CLI::Option* add_option(CLI::App& app, const FlagForm& form, std::size_t index) {
    if (!form.named) {
        CLI::Option* option = app.add_option(fmt::format("argument{}", index));
        return form.repeats ? option->expected(1, -1)->allow_extra_args() : option;
    }
    const std::string name = fmt::format("--{}", form.name);
    return (form.placeholder.empty() ? app.add_flag(name) : app.add_option(name))->take_all();
}

Error unexpected_argument(const Command& command, const std::string& argument) {
    if (!argument.starts_with('-')) {
        return {fmt::format("unexpected argument {}; for example: {}", io::in_quotes(argument),
                            command.examples.at(0))};
    }
    std::vector<std::string_view> known;
    for (const Flag& flag : command.flags) {
        if (flag.usage.starts_with("--")) {
            known.push_back(std::string_view{flag.usage}.substr(0, flag.usage.find(' ')));
        }
    }
    return {io::unknown("flag", argument.substr(0, argument.find('=')), known)};
}

}  // namespace

Result<Settings> argument_settings(const Command& command, std::span<const std::string> arguments) {
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    std::vector<const CLI::Option*> options;
    options.reserve(command.flags.size());
    for (const Flag& flag : command.flags) {
        options.push_back(add_option(app, form_of(flag), options.size()));
    }
    try {
        app.parse(std::vector<std::string>{arguments.rbegin(), arguments.rend()});
    } catch (const CLI::ArgumentMismatch&) {
        return fail(fmt::format("{} needs a value", arguments.back()));
    } catch (const CLI::ParseError& error) {
        return fail(error.what());
    }
    for (const std::string& extra : app.remaining()) {
        if (extra != "--") {
            return fail(unexpected_argument(command, extra));
        }
    }
    Settings settings;
    for (std::size_t i = 0; i < options.size(); ++i) {
        const FlagForm form = form_of(command.flags[i]);
        const std::string origin = fmt::format("{}{}", form.named ? "--" : "", form.name);
        const std::vector<std::string>& values = options[i]->results();
        if (form.named && !values.empty() && values.back().starts_with("--")) {
            return fail(fmt::format("{} needs a value", origin));
        }
        if (!values.empty()) {
            settings.emplace(form.name, Setting{origin, values});
        }
    }
    return settings;
}

}  // namespace footfall::cli
