#include "tools/generator/tables.hpp"

#include <fmt/format.h>

#include "sim/rules/moves/state_rules.hpp"

namespace footfall::generator {
namespace {

/// Markdown needs an empty line between a comment and a table.
std::string markdown_table(std::string_view headings, const std::string& rows) {
    std::string rule = "|";
    for (auto columns = std::ranges::count(headings, '|'); columns >= 0; --columns) {
        rule += " --- |";
    }
    return fmt::format("\n| {} |\n{}\n{}\n", headings, rule, rows);
}

std::string state_row(State state, std::string_view rule) {
    constexpr std::array parents{"", "ground ", "air ", "cling "};
    return fmt::format("| {}| `{}` | {} |\n",
                       parents.at(static_cast<std::size_t>(rules_of(state).parent)), name_of(state),
                       rule);
}

}  // namespace

std::string meanings_table(std::string_view heading, const Enum& list) {
    std::string rows;
    for (const auto& [name, meaning] : list.values) {
        rows += fmt::format("| `{}` | {} |\n", name, meaning);
    }
    return markdown_table(fmt::format("{} | Meaning", heading), rows);
}

std::string states_table() {
    std::string rows;
#define ROW(name, stand_in, rule) rows += state_row(State::name, rule);
    FOOTFALL_STATES(ROW)
#undef ROW
    return markdown_table("Parent | State | Rule", rows);
}

std::string corrections_table() {
    std::string rows;
    for (const CorrectionEntry& entry : corrections) {
        rows += fmt::format("| {} | `{}` | {} |\n", entry.version, entry.name, entry.meaning);
    }
    return markdown_table("Rules | Correction | What holds with it", rows);
}

}  // namespace footfall::generator
