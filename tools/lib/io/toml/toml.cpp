#include "tools/lib/io/toml/toml.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "tools/lib/io/files.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/io/ticks.hpp"

namespace footfall::io {
namespace {

/// The offset just past the string that opens at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at) {
    const char mark = text[at];
    const std::size_t marks = text.substr(at, 3) == std::string(3, mark) ? 3 : 1;
    const std::string_view closing = text.substr(at, marks);
    for (at += marks; at < text.size() && (marks == 3 || text[at] != '\n'); ++at) {
        if (text[at] == '\\' && mark == '"') {
            ++at;
        } else if (text.substr(at, marks) == closing) {
            // A multi-line string's own last characters may be marks too.
            return marks == 1 ? at + 1 : std::min(text.find_first_not_of(mark, at), text.size());
        }
    }
    return at;
}

/// How a text stands against the limits, letter by letter, outside its strings and comments.
struct Shape {
    std::size_t brackets = 0;
    std::size_t key_parts = 1;
    std::size_t named_tables = 0;
    bool in_value = false;

    void add(char letter) {
        if (letter == '[' || letter == '{') {
            ++brackets;
        } else if ((letter == ']' || letter == '}') && brackets > 0) {
            named_tables += --brackets == 0 && !in_value ? key_parts : 0;
        } else if (letter == '.') {
            ++key_parts;
        } else if (letter == '=') {
            named_tables += std::exchange(key_parts, 1) - 1;
            in_value = true;
        } else if (letter == ',' || letter == '\n') {
            key_parts = 1;
            in_value = in_value && (letter == ',' || brackets > 0);
        }
    }
};

/// toml++ recurses once for each part of a dotted key, and searches a list of all the tables so far
/// each time that one is named again. So the limits apply before it sees the text.
Result<> check_shape(std::string_view text, std::string_view file_name) {
    Shape shape;
    for (std::size_t at = 0; at < text.size();) {
        if (text[at] == '"' || text[at] == '\'') {
            at = end_of_string(text, at);
            continue;
        }
        if (text[at] == '#') {
            at = text.find('\n', at);
            continue;
        }
        shape.add(text[at]);
        const bool too_deep = std::max(shape.brackets, shape.key_parts) > max_toml_depth;
        if (too_deep || shape.named_tables > max_toml_named_tables) {
            const std::string_view before = text.substr(0, at);
            return fail(fmt::format(
                "{}:{}:{}: {}", file_name, std::ranges::count(before, '\n') + 1,
                at - before.rfind('\n'),
                too_deep ? fmt::format("nested deeper than the limit of {} levels", max_toml_depth)
                         : fmt::format("headers and dotted keys name more tables than the limit of "
                                       "{}; use inline tables",
                                       max_toml_named_tables)));
        }
        ++at;
    }
    return {};
}

std::string_view line_of(std::string_view text, std::size_t number) {
    for (std::size_t line = 1; line < number && !text.empty(); ++line) {
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    return text.substr(0, text.find('\n'));
}

/// Names the mistake if a comma between digits is at the 1-based column or just before it.
std::optional<std::string> decimal_comma_at(std::string_view line, std::size_t column) {
    constexpr std::string_view digits = "0123456789";
    const std::size_t comma = line.rfind(',', column - 1);
    if (comma == std::string_view::npos || comma == 0) {
        return std::nullopt;
    }
    const std::size_t begin = line.find_last_not_of(digits, comma - 1) + 1;
    const std::size_t end = std::min(line.find_first_not_of(digits, comma + 1), line.size());
    if (begin == comma || end == comma + 1 || column > end + 2) {
        return std::nullopt;
    }
    const std::string_view whole = line.substr(begin, comma - begin);
    const std::string_view fraction = line.substr(comma + 1, end - comma - 1);
    return fmt::format("{} has a decimal comma; write {}.{}{}",
                       in_quotes(line.substr(begin, end - begin)), whole, fraction,
                       fraction.size() == 3 ? fmt::format(" or {}{}", whole, fraction) : "");
}

/// Names the mistake if the 1-based column is in a value such as 2:35, which needs quotes.
std::optional<std::string> bare_time_at(std::string_view line, std::size_t column) {
    constexpr std::string_view letters = "0123456789:.s";
    const std::size_t at = std::min(column - 1, line.size());
    const std::size_t begin = at == 0 ? 0 : line.find_last_not_of(letters, at - 1) + 1;
    const std::string_view word = line.substr(begin, line.find_first_not_of(letters, at) - begin);
    return seconds_named(word)
               ? std::optional{fmt::format("a time needs quotes; write {}", in_quotes(word))}
               : std::nullopt;
}

std::string cause_of(const toml::parse_error& error, std::string_view line) {
    const std::size_t column = error.source().begin.column;
    const std::string cause = printable(error.description());
    const bool in_string = cause.find("escape sequence") != std::string::npos ||
                           cause.find("unicode scalar") != std::string::npos;
    if (in_string) {
        return cause +
               "; in double quotes a backslash begins an escape, so write a path with forward "
               "slashes";
    }
    return decimal_comma_at(line, column).value_or(bare_time_at(line, column).value_or(cause));
}

}  // namespace

Result<toml::table> parse_toml(std::string_view text, std::string_view file_name) {
    if (const Result<> checked = check_shape(text, file_name); !checked) {
        return fail(checked.error());
    }
    try {
        return toml::parse(text, file_name);
    } catch (const toml::parse_error& error) {
        const toml::source_position place = error.source().begin;
        return fail(fmt::format("{}:{}:{}: {}", file_name, place.line, place.column,
                                cause_of(error, line_of(text, place.line))));
    }
}

Result<toml::table> read_toml(const std::filesystem::path& path) {
    const Result<std::string> text = read_text(path, max_toml_bytes);
    if (!text) {
        return fail(text.error());
    }
    return parse_toml(*text, path.string());
}

Result<> take_version(toml::table& root, std::int64_t newest) {
    if (const toml::node* node = root.get("version")) {
        const std::int64_t version = node->value_exact<std::int64_t>().value_or(0);
        if (version < 1) {
            return fail_at(node->source(), "version must be a whole number from 1 up");
        }
        if (version > newest) {
            return fail_at(node->source(),
                           fmt::format("the file has format version {}, and this Footfall reads up "
                                       "to version {}; use a newer Footfall",
                                       version, newest));
        }
        root.erase("version");
    }
    return {};
}

tl::unexpected<Error> fail_at(const toml::source_region& place, std::string_view message) {
    return fail(fmt::format("{}:{}:{}: {}", place.path ? *place.path : "", place.begin.line,
                            place.begin.column, message));
}

Result<> check_keys(const toml::table& table, std::span<const std::string_view> known) {
    const toml::key* first = nullptr;
    for (const auto& [key, value] : table) {
        if (std::ranges::find(known, key.str()) == known.end() &&
            (first == nullptr || key.source().begin < first->source().begin)) {
            first = &key;
        }
    }
    if (first != nullptr) {
        return fail_at(first->source(), unknown("key", first->str(), known));
    }
    return {};
}

Result<double> number_of(const toml::node& node, std::string_view name) {
    if (const auto* integer = node.as_integer()) {
        return static_cast<double>(integer->get());
    }
    const auto* real = node.as_floating_point();
    if (real == nullptr) {
        return fail_at(node.source(),
                       fmt::format("{} must be a number, not {}", name, kind_of(node)));
    }
    if (!std::isfinite(real->get())) {
        return fail_at(node.source(), fmt::format("{} must be finite, not {}", name, real->get()));
    }
    return real->get();
}

std::string_view kind_of(const toml::node& node) {
    switch (node.type()) {
        case toml::node_type::table:
            return "a table";
        case toml::node_type::array:
            return "an array";
        case toml::node_type::string:
            return "a string";
        case toml::node_type::integer:
            return "an integer";
        case toml::node_type::floating_point:
            return "a real number";
        case toml::node_type::boolean:
            return "a boolean";
        default:
            return "a date or time";
    }
}

}  // namespace footfall::io
