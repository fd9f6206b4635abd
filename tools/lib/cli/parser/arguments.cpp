#include "tools/lib/cli/parser/arguments.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/lib/cli/parser/flag.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::cli {
namespace {

using Words = std::span<const std::string>;

const std::string& take_word(Words& words) {
    const std::string& first = words.front();
    words = words.subspan(1);
    return first;
}

/// "-", "-5" and "---" are arguments.
bool looks_like_flag(std::string_view word) {
    const std::size_t dashes = word.find_first_not_of('-');
    return dashes == 2 || (dashes == 1 && (word[1] < '0' || word[1] > '9'));
}

/// The flag that a word names, or for an argument the first place that still has room.
std::optional<FlagForm> place_of(const Command& command, std::string_view word, bool named,
                                 const Settings& settings) {
    for (const Flag& flag : command.flags) {
        FlagForm form = form_of(flag);
        const bool fits = named ? word.substr(0, word.find('=')) == fmt::format("--{}", form.name)
                                : form.repeats || !settings.contains(form.name);
        if (form.named == named && fits) {
            return form;
        }
    }
    return std::nullopt;
}

/// What follows a flag's "=", or else the next word, which it takes.
Result<std::string> take_value(const FlagForm& form, const std::string& word, Words& rest) {
    const std::size_t equals = word.find('=');
    const std::string attached = equals == std::string::npos ? "" : word.substr(equals + 1);
    if (attached.empty() && form.placeholder.empty()) {
        return "true";
    }
    if (!attached.empty() || !rest.empty()) {
        std::string value = attached.empty() ? take_word(rest) : attached;
        if (!value.starts_with("--")) {
            return value;
        }
    }
    return fail(fmt::format("--{} needs a value", form.name));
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

Result<Settings> argument_settings(const Command& command, Words arguments) {
    Settings settings;
    bool only_arguments = false;
    while (!arguments.empty()) {
        const std::string& word = take_word(arguments);
        if (word == "--" && !only_arguments) {
            only_arguments = true;
            continue;
        }
        const bool named = !only_arguments && looks_like_flag(word);
        const std::optional<FlagForm> form = place_of(command, word, named, settings);
        if (!form) {
            return fail(unexpected_argument(command, word));
        }
        const Result<std::string> value = named ? take_value(*form, word, arguments) : word;
        if (!value) {
            return fail(value.error());
        }
        Setting& setting = settings[std::string{form->name}];
        setting.origin = fmt::format("{}{}", named ? "--" : "", form->name);
        setting.values.push_back(*value);
    }
    return settings;
}

}  // namespace footfall::cli
