#include "tools/lib/report/trace.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include <fmt/format.h>

#include "sim/rules/moves/traction.hpp"
#include "sim/state/game_fields.hpp"
#include "sim/state/platform.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/report/value_json.hpp"

namespace footfall::report {
namespace {

// clang-format off
template <class Entity> constexpr std::size_t first_release_fields = 0;
template <> constexpr std::size_t first_release_fields<Player> = 53;
template <> constexpr std::size_t first_release_fields<Projectile> = 9;
template <> constexpr std::size_t first_release_fields<Prop> = 6;
template <> constexpr std::size_t first_release_fields<Event> = 7;
// clang-format on

void append_number(std::string& out, auto number) {
    std::array<char, 32> digits{};
    out.append(digits.data(), std::to_chars(digits.data(), &digits.back(), number).ptr);
}

void append_word(std::string& out, const Field& field, std::span<const std::uint32_t> words,
                 std::size_t index, const Scene& scene) {
    const std::uint32_t word = words[index];
    if (field.type == FieldType::real || field.type == FieldType::point) {
        const auto real = std::bit_cast<float>(word);
        if (!std::isfinite(real)) {
            out += "null";
        } else if (field.type == FieldType::point && scene.level->origin[index] != 0) {
            append_number(out, shown_number(field, words, index, *scene.level));
        } else {
            append_number(out, real + 0.0F);  // The sum turns -0 into 0.
        }
    } else if (field.type == FieldType::flag) {
        out += word != 0 ? "true" : "false";
    } else if (is_named(field)) {
        const std::string_view name = shown_name(field, word, scene.declared());
        out += name.empty() ? "null" : io::json_string(name);
    } else if (field.type == FieldType::reference && word == 0) {
        out += "null";
    } else {
        append_number(out, word);
    }
}

void append_value(std::string& out, const Field& field, std::span<const std::uint32_t> words,
                  const Scene& scene) {
    out += field.words > 1 ? "[" : "";
    for (std::size_t i = 0; i < field.words; ++i) {
        out += i > 0 ? ", " : "";
        append_word(out, field, words, i, scene);
    }
    out += field.words > 1 ? "]" : "";
}

void append_key(std::string& out, std::string_view key) {
    out += out.back() == '{' ? "\"" : ", \"";
    out += key;
    out += "\": ";
}

/// The shown fields whose names begin with `prefix`, with an object for each further dot.
void append_members(std::string& out, std::span<const Field> fields, std::string_view prefix,
                    const Words& words, const Scene& scene) {
    for (auto field = fields.begin(); field != fields.end(); ++field) {
        if (field->internal || !field->name.starts_with(prefix)) {
            continue;
        }
        const std::size_t dot = field->name.find('.', prefix.size());
        const std::string_view key = field->name.substr(prefix.size(), dot - prefix.size());
        if (dot == std::string_view::npos) {
            append_key(out, key);
            append_value(out, *field, std::span{words}.subspan(field->first_word), scene);
            continue;
        }
        const std::string_view group = field->name.substr(0, dot + 1);
        if (std::none_of(fields.begin(), field, [&](const Field& earlier) {
                return !earlier.internal && earlier.name.starts_with(group);
            })) {
            append_key(out, key);
            out += '{';
            append_members(out, {field, fields.end()}, group, words, scene);
            out += '}';
        }
    }
}

/// A match that the first release could have played has that release's trace, byte for byte.
template <class Entity>
void append_fields(std::string& out, const Entity& entity, const Scene& scene) {
    std::span<const Field> fields = fields_of<Entity>();
    if (scene.as_first_release) {
        fields = fields.first(first_release_fields<Entity>);
    }
    append_members(out, fields, "", to_words(entity), scene);
}

/// An array of objects, of which `members(index)` writes the insides.
void append_array(std::string& out, std::string_view key, std::size_t count, const auto& members) {
    append_key(out, key);
    out += '[';
    for (std::size_t i = 0; i < count; ++i) {
        out += i > 0 ? ", {" : "{";
        members(i);
        out += '}';
    }
    out += ']';
}

void append_platform(std::string& out, const PlatformPose& pose, const Scene& scene) {
    append_key(out, "position");
    append_value(out, {.type = FieldType::point, .words = 3},
                 std::bit_cast<std::array<std::uint32_t, 3>>(pose.position), scene);
    append_key(out, "yaw");
    append_number(out, pose.yaw + 0.0F);
}

void append_member(std::string& out, std::string_view key, const Value& value) {
    append_key(out, key);
    out += json_text(value);
}

/// `ground` is there for a level that has surfaces.
void append_player(std::string& out, const World& world, const Player& player, const Scene& scene,
                   const std::optional<Solids>& ground) {
    append_fields(out, player, scene);
    if (!scene.as_first_release) {
        const SurfaceId surface = ground ? surface_of(player, *ground, scene.tuning_of(player)) : 0;
        append_key(out, "surface");
        out += surface != 0 ? io::json_string(surface_name(*scene.level, surface)) : "null";
    }
    if (scene.script) {
        append_member(out, "game", {player_table(world, scene.declared(), player.id)});
    }
}

/// The script's own fields win over the three that say who raised the event and who is sent it.
void append_script_event(std::string& out, const World& world, const Event& event,
                         const Declarations& declared) {
    const Signal& signal = *declared_event(event.type, declared);
    append_member(out, "type", {signal.name});
    const Table fields = table_of(signal.layout, event_row(world.game, declared, event));
    for (const auto& [name, value] : fields) {
        append_member(out, name, value);
    }
    const auto append_id = [&](std::string_view key, std::int64_t id) {
        if (find_value(fields, key) == nullptr) {
            append_member(out, key, id != 0 ? Value{id} : Value{});
        }
    };
    append_id("player", event.player);
    append_id("to_player", event.other);
    append_id("to_team", static_cast<std::int64_t>(event.amount));
}

void append_event(std::string& out, const Event& event, const Scene& scene) {
    const Level& level = *scene.level;
    append_fields(out, event, scene);
    if ((event.type == EventType::trigger_enter || event.type == EventType::trigger_leave) &&
        event.subject < level.volumes.size()) {
        append_key(out, "name");
        out += io::json_string(level.volumes[event.subject].name);
    }
}

void append_events(std::string& out, const World& world, const Scene& scene) {
    append_array(out, "events", world.events.size(), [&](std::size_t i) {
        if (is_scripted(world.events[i].type)) {
            append_script_event(out, world, world.events[i], scene.declared());
        } else {
            append_event(out, world.events[i], scene);
        }
    });
}

Value button_list(std::uint32_t bits, const Declarations& declared) {
    List names;
    for (unsigned i = 0; i < max_buttons; ++i) {
        const std::string_view name = name_of(static_cast<Button>(i), declared);
        if ((bits >> i & 1U) != 0 && !name.empty()) {
            names.push_back({std::string{name}});
        }
    }
    return {std::move(names)};
}

/// With the keys of a scenario's input.
void append_command(std::string& out, PlayerId player, const Command& command,
                    const Declarations& declared) {
    const auto pair = [](double first, double second, double units) {
        return Value{List{{first / units}, {second / units}}};
    };
    append_member(out, "player", {std::int64_t{player}});
    append_member(out, "move", pair(command.right, command.forward, Command::units_per_move));
    append_member(out, "look", pair(command.yaw, command.pitch, Command::units_per_degree));
    append_member(out, "hold", button_list(command.held, declared));
    append_member(out, "press", button_list(command.pressed, declared));
    append_member(out, "rewind", {std::int64_t{command.rewind}});
}

void append_join(std::string& out, const Join& join, const Scene& scene) {
    append_member(out, "player", {std::int64_t{join.id}});
    if (join.position) {
        append_key(out, "position");
        append_value(out, {.type = FieldType::point, .words = 3},
                     std::bit_cast<std::array<std::uint32_t, 3>>(*join.position), scene);
    }
    if (join.yaw) {
        append_key(out, "yaw");
        append_number(out, *join.yaw + 0.0F);
    }
    append_member(out, "params", {join.params});
}

}  // namespace

double shown_number(const Field& field, std::span<const std::uint32_t> words, std::size_t index,
                    const Level& level) {
    if (field.type != FieldType::real && field.type != FieldType::point) {
        return words[index];
    }
    const double real = std::bit_cast<float>(words[index]);
    return field.type == FieldType::point ? level.origin[index] + real : real;
}

bool is_named(const Field& field) {
    return field.type == FieldType::choice || field.name == "class";
}

std::string_view shown_name(const Field& field, std::uint32_t word, const Declarations& declared) {
    if (field.name == "class") {
        return class_name(static_cast<std::uint8_t>(word), declared);
    }
    if (word < field.choices.size()) {
        return field.choices[word] == "none" ? "" : field.choices[word];
    }
    return field.name == "state" ? name_of(static_cast<State>(word), declared)
                                 : name_of(static_cast<EventType>(word), declared);
}

std::string value_json(const Field& field, std::span<const std::uint32_t> words,
                       const Scene& scene) {
    std::string text;
    append_value(text, field, words, scene);
    return text;
}

std::string hash_text(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

std::string trace_line(const World& world, const Scene& scene) {
    const Level& level = *scene.level;
    std::string out =
        fmt::format(R"({{"tick": {}, "hash": "{}")", world.tick - 1, hash_text(hash_world(world)));
    const auto append_id = [&](std::size_t index) {
        append_key(out, "id");
        append_number(out, index + 1);
    };
    std::optional<Solids> ground;
    if (!level.surfaces.empty()) {
        ground.emplace(level, *scene.tree, scene.tick_rate)
            .place(world.tick, world.props, world.platform_orders);
    }
    append_array(out, "players", world.players.size(), [&](std::size_t i) {
        append_player(out, world, world.players[i], scene, ground);
    });
    append_array(out, "projectiles", world.projectiles.size(),
                 [&](std::size_t i) { append_fields(out, world.projectiles[i], scene); });
    append_array(out, "platforms", level.platforms.size(), [&](std::size_t i) {
        append_id(i);
        append_platform(out,
                        pose_of(level, i, world.platform_orders, static_cast<double>(world.tick),
                                scene.tick_rate),
                        scene);
    });
    append_array(out, "props", world.props.size(), [&](std::size_t i) {
        append_id(i);
        append_fields(out, world.props[i], scene);
    });
    append_events(out, world, scene);
    if (scene.script) {
        append_member(out, "game", {game_table(world.game, scene.declared(), level.origin)});
    }
    out += "}\n";
    return out;
}

std::string events_line(const World& world, const Scene& scene) {
    std::string out = fmt::format(R"({{"tick": {})", world.tick - 1);
    append_events(out, world, scene);
    return out + "}\n";
}

std::string commands_line(std::uint64_t tick, const TickInput& input,
                          std::span<const PlayerId> people, const Scene& scene) {
    std::string out = fmt::format(R"({{"tick": {})", tick);
    append_array(out, "commands", people.size() + input.npc_commands.size(), [&](std::size_t i) {
        const NpcCommand one = i < people.size() ? NpcCommand{people[i], input.commands[i]}
                                                 : input.npc_commands[i - people.size()];
        append_command(out, one.id, one.command, scene.declared());
    });
    append_array(out, "joins", input.joins.size(),
                 [&](std::size_t i) { append_join(out, input.joins[i], scene); });
    append_array(out, "leaves", input.leaves.size(), [&](std::size_t i) {
        append_member(out, "player", {std::int64_t{input.leaves[i]}});
    });
    append_array(out, "messages", input.messages.size(), [&](std::size_t i) {
        const Message& message = input.messages[i];
        append_member(out, "player",
                      message.from != 0 ? Value{std::int64_t{message.from}} : Value{});
        append_member(out, "name", {message.name});
        append_member(out, "fields", {message.fields});
    });
    return out + "}\n";
}

}  // namespace footfall::report
