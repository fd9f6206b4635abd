#include <fmt/format.h>

#include "sim/script/api.hpp"
#include "sim/script/tunings.hpp"
#include "tools/generator/script_api.hpp"

namespace footfall::generator {
namespace {

using script::Binding;
using script::BindingKind;
using script::OwnerForm;
using script::Realms;

constexpr std::string_view reference_opening = R"(# Script reference

<!-- Made by tools/generate from sim/script/api.inc. -->

This page lists everything that a game's script can use. [The guide](scripting.md) shows how to write one,
and [limits](limits.md#scripts) has the budgets. Types are written as the Lua language server has them: a
`?` marks what may be nil or left out. Distances are in metres and angles in degrees, with +Y up.

What a piece of code may do depends on where it runs. Anything else is an error that names the line.

| Where | Means |
| --- | --- |
| load | The script's top level, which runs once, before there is a match |
| server | The hooks of `on`, and a kind's `touch` |
| predicted | The hooks of `predicted` |
| move | The functions of a custom move |
| think | `bots.think` |
| tick | server, predicted and move |
| hooks | Everywhere but load |
)";

constexpr std::string_view reference_closing = R"(
## Lua's own library

The language is Lua 5.4. Once the script has loaded, its globals, its top-level locals and the tables that
they hold are read-only. A table that a hook makes lasts until the hook returns.

| Library | Has |
| --- | --- |
| Globals | `assert`, `error`, `ipairs`, `next`, `pairs`, `print`, `rawequal`, `rawget`, `rawlen`, `require`, `select`, `tonumber`, `tostring`, `type` |
| `math` | Everything but `randomseed`. `math.random` is `random`. Angles here are in radians, as in any Lua |
| `string` | Everything but `dump`, `pack`, `packsize` and `unpack` |
| `table`, `utf8` | Everything |

`print` writes a line to the server's log. `require "modes.ctf"` runs `modes/ctf.lua` of the game's folder
once, as the script loads, and returns what it returned. There is no `io`, `os`, `debug`, `load`, `pcall`,
`setmetatable` or `coroutine`. A table's key may be a number, a string, a boolean, a player or an entity,
but not a table, a function or a vector.
)";

std::string_view realms_text(Realms realms) {
    switch (realms) {
        case Realms::at_load:
            return "load";
        case Realms::on_server:
            return "server";
        case Realms::in_moves:
            return "move";
        case Realms::in_think:
            return "think";
        case Realms::outside_moves:
            return "server, predicted";
        case Realms::in_tick:
            return "tick";
        case Realms::unpredicted:
            return "server, think";
        case Realms::in_hooks:
            return "hooks";
        case Realms::anywhere:
        case Realms::nowhere:
            break;
    }
    return "anywhere";
}

/// A bar would end a table's cell, even in code.
std::string code_cell(std::string_view code) {
    std::string cell;
    for (const char letter : code) {
        cell += letter == '|' ? "\\|" : std::string(1, letter);
    }
    return code.empty() ? "" : "`" + cell + "`";
}

std::string reference_row(const Binding& binding, bool with_realms) {
    std::string name = script::written_name(binding);
    if (binding.kind != BindingKind::field) {
        name += fmt::format("({})", binding.parameters);
    }
    std::string where{binding.kind == BindingKind::hook ? "" : realms_text(binding.where)};
    if (binding.set != nullptr) {
        where += fmt::format("; written in {}", realms_text(binding.where_written));
    }
    return fmt::format("| {} | {} |{} {} |\n", code_cell(name), code_cell(binding.type),
                       with_realms ? " " + where + " |" : "", binding.sentence);
}

std::string reference_section(const script::OwnerEntry& owner) {
    const bool with_realms = owner.form != OwnerForm::hooks && owner.form != OwnerForm::table;
    std::string text = fmt::format(
        "\n## {}\n\n{}\n\n| Name | {} |{} Meaning |\n| --- | --- | --- |{}\n",
        owner.form == OwnerForm::globals ? std::string{owner.name} : code_cell(owner.name),
        owner.sentence, owner.form == OwnerForm::table ? "Type" : "Gives",
        with_realms ? " Where |" : "", with_realms ? " --- |" : "");
    for (const Binding& binding : script::bindings()) {
        text += binding.owner == owner.owner ? reference_row(binding, with_realms) : "";
    }
    if (owner.owner == script::Owner::weapon_keys) {
        for (const std::string_view name : script::plain_weapon_key_names()) {
            const TuningKey key = script::weapon_key(name, 0).value();
            text += fmt::format("| `{}` | `{}?` | {}{} |\n", name,
                                key.kind == KeyKind::flag ? "boolean" : "number", key.meaning,
                                key.unit.empty() ? "" : fmt::format(" In {}.", key.unit));
        }
    }
    return text;
}

}  // namespace

std::string script_reference() {
    std::string text{reference_opening};
    for (const script::OwnerEntry& owner : script::owners()) {
        text += reference_section(owner);
    }
    return text + std::string{reference_closing};
}

}  // namespace footfall::generator
