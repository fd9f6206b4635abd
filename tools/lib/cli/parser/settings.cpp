#include "tools/lib/cli/parser/settings.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>

#include <fmt/format.h>

#include "tools/lib/cli/parser/flag.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/io/toml/toml.hpp"

namespace footfall::cli {
namespace {

std::string with_replaced(std::string_view text, char from, char to) {
    std::string result{text};
    std::ranges::replace(result, from, to);
    return result;
}

bool is_file_key(const FlagForm& form) {
    return form.named && form.name != "config";
}

Result<std::string> scalar_text(const toml::node& node, std::string_view key,
                                const FlagForm& form) {
    if (const auto* text = node.as_string()) {
        // A path is relative to the file that holds it; "-" is a standard stream.
        const std::filesystem::path folder =
            std::filesystem::path{*node.source().path}.parent_path();
        const bool is_path = form.is_path && !text->get().empty() && text->get() != "-";
        return is_path ? (folder / text->get()).string() : text->get();
    }
    if (const auto* integer = node.as_integer()) {
        return std::to_string(integer->get());
    }
    if (const auto* real = node.as_floating_point()) {
        return fmt::format("{}", real->get());
    }
    if (const auto* boolean = node.as_boolean(); boolean != nullptr && form.placeholder.empty()) {
        return boolean->get() ? "true" : "false";
    }
    return io::fail_at(node.source(), fmt::format("{} cannot be {}", key, io::kind_of(node)));
}

Result<Setting> setting_of(const toml::node& node, std::string_view key, const FlagForm& form) {
    std::vector<const toml::node*> nodes{&node};
    if (const toml::array* array = node.as_array(); array != nullptr && form.repeats) {
        nodes.clear();
        for (const toml::node& element : *array) {
            nodes.push_back(&element);
        }
    }
    Setting setting{.origin = io::fail_at(node.source(), key).value().message};
    for (const toml::node* element : nodes) {
        Result<std::string> text = scalar_text(*element, key, form);
        if (!text) {
            return fail(text.error());
        }
        setting.values.push_back(std::move(*text));
    }
    return setting;
}

std::string unknown_key(const toml::key& key, const toml::node& node, const Command& owner,
                        const Command& command) {
    std::vector<std::string> keys;
    for (const Flag& flag : command.flags) {
        if (const FlagForm form = form_of(flag); is_file_key(form)) {
            keys.push_back(with_replaced(form.name, '-', '_'));
        }
    }
    std::vector<std::string_view> known{keys.begin(), keys.end()};
    if (node.is_table()) {
        for (const Command& subcommand : owner.subcommands) {
            known.emplace_back(subcommand.name);
        }
    }
    return io::unknown("key", key.str(), known);
}

const Flag* flag_for_key(const Command& command, std::string_view name) {
    const auto flag = std::ranges::find_if(command.flags, [&](const Flag& candidate) {
        const FlagForm form = form_of(candidate);
        return is_file_key(form) && form.name == name;
    });
    return flag == command.flags.end() ? nullptr : &*flag;
}

bool any_command_takes(const Command& group, std::string_view name) {
    return std::ranges::any_of(group.subcommands, [&](const Command& command) {
        return flag_for_key(command, name) != nullptr || any_command_takes(command, name);
    });
}

/// Reads the keys of one table, passing over the tables and flags of `owner`'s other commands.
Result<> read_keys(const toml::table& table, const Command& owner, const Command& command,
                   Settings& settings) {
    for (const auto& [key, node] : table) {
        const std::string name = with_replaced(key.str(), '_', '-');
        const Flag* flag = flag_for_key(command, name);
        if (node.is_table() ? std::ranges::count(owner.subcommands, name, &Command::name) > 0
                            : flag == nullptr && any_command_takes(owner, name)) {
            continue;
        }
        if (flag == nullptr) {
            return io::fail_at(key.source(), unknown_key(key, node, owner, command));
        }
        if (key.str() != name && table.contains(name)) {
            return io::fail_at(key.source(), fmt::format("{} is also set as {}", key.str(), name));
        }
        Result<Setting> setting = setting_of(node, key.str(), form_of(*flag));
        if (!setting) {
            return fail(setting.error());
        }
        settings[name] = std::move(*setting);
    }
    return {};
}

/// Reads `owner`'s table, and then the one in it that `names` leads to. The other commands' tables
/// are checked, so that [tuning.jump], for one, is not passed over in silence.
Result<> read_table(const toml::table& table, const Command& owner,
                    std::span<const std::string> names, const Command& command,
                    Settings& settings) {
    Result<> read = read_keys(table, owner, command, settings);
    for (const Command& subcommand : owner.subcommands) {
        const auto* inner = table.get_as<toml::table>(subcommand.name);
        if (!read || inner == nullptr) {
            continue;
        }
        Settings unused;
        read = !names.empty() && names.front() == subcommand.name
                   ? read_table(*inner, subcommand, names.subspan(1), command, settings)
                   : read_table(*inner, subcommand, {}, subcommand, unused);
    }
    return read;
}

Result<> apply_setting(const Settings& settings, const Flag& flag, const Command& command) {
    const FlagForm form = form_of(flag);
    const auto found = settings.find(form.name);
    if (found == settings.end()) {
        if (form.required) {
            return fail(
                fmt::format("{} is missing; for example: {}", flag.usage, command.examples.at(0)));
        }
        return {};
    }
    const Setting& setting = found->second;
    for (const std::string& value : setting.values) {
        if (const Result<> assigned = assign(flag, value); !assigned) {
            return fail(fmt::format("{} {}", setting.origin, assigned.error().message));
        }
    }
    return {};
}

}  // namespace

Settings environment_settings(const Command& command) {
    Settings settings;
    for (const Flag& flag : command.flags) {
        if (const FlagForm form = form_of(flag); form.named) {
            const std::string variable = environment_name(form.name);
            const char* value = std::getenv(variable.c_str());
            if (value != nullptr && *value != '\0') {
                settings.emplace(form.name, Setting{variable, {value}});
            }
        }
    }
    return settings;
}

Result<Settings> file_settings(const std::filesystem::path& file, const Command& program,
                               const std::vector<std::string>& names, const Command& command) {
    Result<toml::table> document = io::read_toml(file);
    if (!document) {
        return fail(document.error());
    }
    Settings settings;
    return io::take_version(*document)
        .and_then([&] { return read_table(*document, program, names, command, settings); })
        .map([&] { return std::move(settings); });
}

Result<> apply_settings(const Settings& settings, const Command& command) {
    Result<> first;
    for (const Flag& flag : command.flags) {
        const Result<> applied = apply_setting(settings, flag, command);
        first = first ? applied : first;
    }
    return first;
}

}  // namespace footfall::cli
