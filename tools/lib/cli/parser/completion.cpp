#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/lib/cli/parser/flag.hpp"
#include "tools/lib/cli/parser/help.hpp"

namespace footfall::cli {
namespace {

std::string spaced(const std::vector<std::string_view>& words) {
    return fmt::to_string(fmt::join(words, " "));
}

/// The branches of a `case` on the words typed so far. With no offer, bash completes file names.
std::string bash_cases(const Command& command, const std::string& path) {
    std::string cases;
    std::vector<std::string_view> words;
    for (const Command& subcommand : command.subcommands) {
        cases += bash_cases(subcommand, path + subcommand.name + ' ');
        words.emplace_back(subcommand.name);
    }
    if (!command.subcommands.empty()) {
        return cases + fmt::format("        '{}') offer='{} --help' ;;\n", path, spaced(words));
    }
    std::string arguments;
    for (const Flag& flag : command.flags) {
        const FlagForm form = form_of(flag);
        if (!form.named) {
            arguments += spaced(form.choices);
            continue;
        }
        words.push_back(std::string_view{flag.usage}.substr(0, form.name.size() + 2));
        if (!form.choices.empty()) {
            cases += fmt::format("        '{}'*'--{} ') offer='{}' ;;\n", path, form.name,
                                 spaced(form.choices));
        }
    }
    return cases + fmt::format("        '{}'*) offer='{}' flags='{} --help' ;;\n", path, arguments,
                               spaced(words));
}

std::string bash_script(const Command& program) {
    return fmt::format(R"(_footfall() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} typed='' offer='' flags='' each
    for each in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do typed+="$each "; done
    case $typed in
{}    esac
    [[ $word == -* && -n $flags ]] && offer=$flags
    # shellcheck disable=SC2207
    COMPREPLY=($(compgen -W "$offer" -- "$word"))
}}
complete -o default -F _footfall footfall
)",
                       bash_cases(program, ""));
}

std::string fish_quoted(std::string_view text) {
    std::string result = "'";
    for (const char letter : text) {
        result += letter == '\'' || letter == '\\' ? "\\" : "";
        result += letter;
    }
    return result + "'";
}

std::string fish_lines(const Command& command, const std::string& condition) {
    std::string lines;
    std::vector<std::string_view> names;
    names.reserve(command.subcommands.size());
    for (const Command& subcommand : command.subcommands) {
        names.emplace_back(subcommand.name);
    }
    for (const Command& subcommand : command.subcommands) {
        lines += fmt::format(
            "complete -c footfall -f -n '{}not __fish_seen_subcommand_from {}' -a {} -d {}\n",
            condition, spaced(names), subcommand.name, fish_quoted(subcommand.summary));
        lines += fish_lines(subcommand, fmt::format("{}__fish_seen_subcommand_from {}; and ",
                                                    condition, subcommand.name));
    }
    for (const Flag& flag : command.flags) {
        if (const FlagForm form = form_of(flag); form.named && names.empty()) {
            const std::string value = form.placeholder.empty() ? ""
                                      : form.is_path
                                          ? " -r"
                                          : " -x -a " + fish_quoted(spaced(form.choices));
            lines += fmt::format("complete -c footfall -n '{}true' -l {}{} -d {}\n", condition,
                                 form.name, value, fish_quoted(flag.help));
        } else if (!form.named && !form.choices.empty()) {
            lines += fmt::format("complete -c footfall -f -n '{}true' -a {}\n", condition,
                                 fish_quoted(spaced(form.choices)));
        }
    }
    return lines;
}

}  // namespace

std::string completion_script(const Command& program, std::string_view shell) {
    if (shell == "fish") {
        return fish_lines(program, "");
    }
    constexpr const char* zsh_as_bash =
        "autoload -Uz compinit bashcompinit\n(( $+functions[compdef] )) || "
        "compinit\nbashcompinit\n";
    return (shell == "zsh" ? zsh_as_bash : "") + bash_script(program);
}

}  // namespace footfall::cli
