#include "tools/lib/cli/parser/help.hpp"

#include <span>
#include <sstream>

#include <fmt/format.h>

#include "tools/lib/cli/output.hpp"
#include "tools/lib/cli/parser/flag.hpp"

namespace footfall::cli {
namespace {

constexpr std::size_t help_columns = 100;

/// Breaks one paragraph into lines, for text that begins in the column `indent`.
std::string wrapped_words(const std::string& text, std::size_t indent) {
    std::string result;
    std::size_t column = indent;
    std::istringstream words{text};
    for (std::string word; words >> word;) {
        if (column > indent && column + 1 + word.size() > help_columns) {
            result += '\n' + std::string(indent, ' ');
            column = indent;
        } else if (column > indent) {
            result += ' ';
            ++column;
        }
        result += word;
        column += word.size();
    }
    return result + '\n';
}

std::string wrapped_paragraphs(const std::string& text) {
    std::string result;
    std::istringstream lines{text};
    for (std::string line; std::getline(lines, line);) {
        result += line.size() > help_columns ? wrapped_words(line, 0) : line + '\n';
    }
    return result;
}

std::string help_row(std::string_view term, const std::string& meaning, std::size_t indent) {
    const std::string start = fmt::format("  {}  ", term);
    const std::string gap = start.size() > indent ? '\n' + std::string(indent, ' ')
                                                  : std::string(indent - start.size() + 2, ' ');
    return fmt::format("  {}{}{}", term, gap, wrapped_words(meaning, indent));
}

std::string flag_rows(std::span<const Flag> flags, bool named) {
    std::string rows;
    for (const Flag& flag : flags) {
        if (form_of(flag).named == named) {
            const std::string value = value_text(flag);
            const std::string note = flag.required   ? " (required)"
                                     : value.empty() ? ""
                                                     : fmt::format(" (default: {})", value);
            rows += help_row(flag.usage, flag.help + note, 28);
        }
    }
    return rows;
}

std::string usage_line(const Command& command, std::string_view path) {
    std::string line = fmt::format("  {}{}", path, command.subcommands.empty() ? "" : " COMMAND");
    for (const Flag& flag : command.flags) {
        if (const FlagForm form = form_of(flag); !form.named || form.required) {
            line += ' ' + flag.usage;
        }
    }
    return line + " [FLAGS]\n";
}

std::string help_section(std::string_view title, const std::string& body) {
    return body.empty() ? "" : fmt::format("\n{}\n{}", styled(Style::strong, title), body);
}

}  // namespace

std::string help_text(const Command& command, std::string_view path, std::size_t common) {
    std::string commands;
    std::vector<std::string> examples = command.examples;
    for (const Command& subcommand : command.subcommands) {
        commands += help_row(subcommand.name, subcommand.summary, 14);
        if (command.examples.empty()) {
            examples.push_back(subcommand.examples.at(0));
        }
    }
    std::string example_lines;
    for (const std::string& example : examples) {
        example_lines += fmt::format("  {}\n", example);
    }
    const std::span<const Flag> flags = command.flags;
    const std::size_t own = command.subcommands.empty() ? flags.size() - common : 0;
    return command.summary + ".\n" + (command.details.empty() ? "" : "\n") +
           wrapped_paragraphs(command.details) + help_section("Usage:", usage_line(command, path)) +
           help_section("Commands:", commands) +
           help_section("Arguments:", flag_rows(flags, false)) +
           help_section("Flags:", flag_rows(flags.first(own), true)) +
           help_section("Flags of every command:", flag_rows(flags.subspan(own), true)) +
           help_section(examples.size() == 1 ? "Example:" : "Examples:", example_lines);
}

}  // namespace footfall::cli
