#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/script/api.hpp"
#include "sim/script/tunings.hpp"
#include "tools/generator/script_api.hpp"

namespace footfall::generator {
namespace {

using script::Binding;
using script::BindingKind;
using script::Owner;
using script::OwnerForm;

/// Splits at the commas that are not inside a type, as that of `table<string, any>` is.
std::vector<std::string_view> parameters_in(std::string_view list) {
    std::vector<std::string_view> parameters;
    int depth = 0;
    std::size_t first = 0;
    for (std::size_t i = 0; !list.empty() && i <= list.size(); ++i) {
        const char letter = i < list.size() ? list[i] : ',';
        depth += letter == '<' || letter == '(' ? 1 : 0;
        depth -= letter == '>' || letter == ')' ? 1 : 0;
        if (letter == ',' && depth == 0) {
            parameters.push_back(list.substr(first, i - first));
            first = i + 2;
        }
    }
    return parameters;
}

std::string function_stub(const Binding& binding, const std::string& prefix) {
    std::string text = fmt::format("\n--- {}\n", binding.sentence);
    std::vector<std::string_view> names;
    for (const std::string_view parameter : parameters_in(binding.parameters)) {
        const std::size_t colon = parameter.find(':');
        text += fmt::format("---@param {}{}\n", parameter.substr(0, colon),
                            parameter.substr(colon + 1));
        names.push_back(parameter.substr(0, parameter.find_first_of("?:")));
    }
    text += binding.type.empty() ? "" : fmt::format("---@return {}\n", binding.type);
    return text +
           fmt::format("function {}{}({}) end\n", prefix, binding.name, fmt::join(names, ", "));
}

/// A hook is a field, so that a script may assign it and its parameters' types are inferred.
std::string field_line(const Binding& binding) {
    const std::string type = binding.kind == BindingKind::field
                                 ? std::string{binding.type}
                                 : fmt::format("(fun({}){}{})?", binding.parameters,
                                               binding.type.empty() ? "" : ": ", binding.type);
    return fmt::format("---@field {} {} # {}\n", binding.name, type, binding.sentence);
}

/// What api.inc has no entries for.
std::string further_annotations(Owner owner) {
    std::string text;
    if (owner == Owner::vector) {
        text =
            "---@operator add(vec3): vec3\n---@operator sub(vec3): vec3\n---@operator unm: vec3\n"
            "---@operator mul(number): vec3\n---@operator div(number): vec3\n";
    } else if (owner == Owner::field) {
        text = "---@field [1] FieldType\n";
    } else if (owner == Owner::weapon_keys) {
        for (const std::string_view name : script::plain_weapon_key_names()) {
            const TuningKey key = script::weapon_key(name, 0).value();
            text += fmt::format("---@field {} {}? # {}\n", name,
                                key.kind == KeyKind::flag ? "boolean" : "number", key.meaning);
        }
    }
    return text;
}

std::string definitions_of(const script::OwnerEntry& owner) {
    const bool is_type = owner.form == OwnerForm::type;
    // A type's table is local, and must not hide the function `vec3`.
    const std::string holder = std::string{owner.name} + (is_type ? "_members" : "");
    std::string fields;
    std::string functions;
    for (const Binding& binding : script::bindings()) {
        if (binding.owner != owner.owner) {
            continue;
        }
        if (binding.kind == BindingKind::field || binding.kind == BindingKind::hook) {
            fields += field_line(binding);
        } else if (owner.form == OwnerForm::globals) {
            functions += function_stub(binding, "");
        } else {
            functions +=
                function_stub(binding, holder + (binding.kind == BindingKind::method ? ":" : "."));
        }
    }
    if (owner.form == OwnerForm::globals) {
        return functions;
    }
    const bool is_global = owner.form == OwnerForm::library || owner.form == OwnerForm::hooks;
    const bool has_table = is_global || !functions.empty();
    return fmt::format(
        "\n--- {}\n---@class {}{}\n{}{}{}{}", owner.sentence, is_global ? "footfall." : "",
        owner.name, fields, further_annotations(owner.owner),
        has_table ? fmt::format("{}{} = {{}}\n", is_type ? "local " : "", holder) : "", functions);
}

}  // namespace

std::string script_definitions() {
    std::string text = fmt::format(
        "---@meta\n"
        "-- What a Footfall script can use, for the Lua language server. This file is never run.\n"
        "-- Made by tools/generate from sim/script/api.inc.\n\n"
        "---@alias FieldType \"{}\"\n"
        "---@alias Visibility \"{}\"\n"
        "---@alias Fields table<string, FieldType|Field>\n",
        fmt::join(declared_type_names, "\"|\""), fmt::join(visibility_names, "\"|\""));
    for (const script::OwnerEntry& owner : script::owners()) {
        text += definitions_of(owner);
    }
    return text;
}

}  // namespace footfall::generator
