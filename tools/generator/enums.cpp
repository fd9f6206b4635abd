#include "tools/generator/enums.hpp"

#include <cctype>

#include <fmt/format.h>

#include "sim/state/command.hpp"
#include "sim/state/event.hpp"

namespace footfall::generator {
namespace {

char upper(char letter) {
    return static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
}

std::string upper_case(std::string_view name) {
    std::string text;
    for (const char letter : name) {
        text += upper(letter);
    }
    return text;
}

std::string pascal_case(std::string_view name) {
    std::string text;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (name[i] != '_') {
            text += i == 0 || name[i - 1] == '_' ? upper(name[i]) : name[i];
        }
    }
    return text;
}

/// Joins `line(value, its number)` for each value.
std::string lines_of(const Enum& list, const auto& line) {
    std::string text;
    for (std::size_t i = 0; i < list.values.size(); ++i) {
        text += line(list.values[i], list.flags ? std::size_t{1} << i : i);
    }
    return text;
}

}  // namespace

#define NAMED(name, ...) {#name},
#define EXPLAINED(name, meaning) {#name, meaning},

Enum states() {
    return {"states", "State", "STATE", "State", {FOOTFALL_STATES(NAMED)}};
}

Enum directions() {
    return {"directions", "Direction", "DIRECTION", "Direction", {FOOTFALL_DIRECTIONS(NAMED)}};
}

Enum actions() {
    return {"actions", "Action", "ACTION", "WeaponAction", {FOOTFALL_ACTIONS(NAMED)}};
}

Enum events() {
    return {"events", "EventType", "EVENT", "GameEventType", {FOOTFALL_EVENTS(EXPLAINED)}};
}

Enum buttons() {
    return {"buttons", "Button", "BUTTON", "Buttons", {FOOTFALL_BUTTONS(EXPLAINED)}, true};
}

#undef NAMED
#undef EXPLAINED

std::string as_flatbuffers(const Enum& list) {
    const auto line = [](const Enum::Value& value, std::size_t /*number*/) {
        return fmt::format("  {},\n", value.name);
    };
    return fmt::format("enum {}: ubyte {{\n{}}}\n", list.schema_name, lines_of(list, line));
}

/// In lines that clang-format leaves alone, so that the header is both current and formatted.
std::string c_comment(std::string_view text) {
    constexpr std::size_t width = 100 - std::string_view{"    /**  */"}.size();
    std::string comment = "    /** ";
    while (text.size() > width) {
        const std::size_t end = text.rfind(' ', width);
        comment += fmt::format("{}\n     * ", text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    return fmt::format("{}{} */\n", comment, text);
}

std::string as_c(const Enum& list) {
    const auto line = [&](const Enum::Value& value, std::size_t number) {
        return fmt::format("{}    FOOTFALL_{}_{} = {}{}\n",
                           value.meaning.empty() ? "" : c_comment(value.meaning), list.c_prefix,
                           upper_case(value.name), number,
                           &value == &list.values.back() ? "" : ",");
    };
    return fmt::format("enum {{\n{}}};\n", lines_of(list, line));
}

std::string as_csharp(const Enum& list) {
    const auto line = [](const Enum::Value& value, std::size_t number) {
        return fmt::format("        {} = {},\n", pascal_case(value.name), number);
    };
    return fmt::format("{}    public enum {} : uint\n    {{\n{}{}    }}\n",
                       list.flags ? "    [Flags]\n" : "", list.csharp_name,
                       list.flags ? "        None = 0,\n" : "", lines_of(list, line));
}

std::string as_typescript(const Enum& list) {
    const auto line = [&](const Enum::Value& value, std::size_t number) {
        return list.flags ? fmt::format("\n  {}: {},", value.name, number)
                          : fmt::format("\n  | '{}'", value.name);
    };
    return list.flags
               ? fmt::format("export const {} = {{{}\n}} as const;\n", list.schema_name,
                             lines_of(list, line))
               : fmt::format("export type {} ={};\n", list.schema_name, lines_of(list, line));
}

}  // namespace footfall::generator
