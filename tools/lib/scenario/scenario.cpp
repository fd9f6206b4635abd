#include "tools/lib/scenario/scenario.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "sim/collision/prop_shape.hpp"
#include "sim/math/angle.hpp"
#include "sim/state/game_fields.hpp"
#include "tools/lib/io/files.hpp"
#include "tools/lib/scenario/expectation_table.hpp"
#include "tools/lib/tuning/tuning_table.hpp"

namespace footfall::scenario {
namespace {

/// Far enough below the ids of NPCs for the players that follow it.
constexpr PlayerId max_named_id = 2'000'000'000;
constexpr cli::Range any_angle{-1e6, 1e6};
/// Only the size of the file limits inputs and expectations.
constexpr std::size_t any_count = io::max_toml_bytes;

template <class To, class From>
std::optional<To> narrowed(std::optional<From> value) {
    return value ? std::optional{static_cast<To>(*value)} : std::nullopt;
}

std::optional<std::array<float, 2>> read_pair(TableReader& table, std::string_view key) {
    const std::vector<double> pair = table.numbers(key, 2, any_angle);
    if (pair.empty()) {
        return std::nullopt;
    }
    return std::array{static_cast<float>(pair[0]), static_cast<float>(pair[1])};
}

Vec3 vec3_of(std::span<const double> xyz) {
    return {static_cast<float>(xyz[0]), static_cast<float>(xyz[1]), static_cast<float>(xyz[2])};
}

Vec3 read_size(TableReader& table, double longest) {
    return table.has("size") ? vec3_of(table.numbers("size", 3, {0.01, longest})) : Vec3{1, 1, 1};
}

std::optional<Place> read_position(TableReader& table) {
    const std::vector<double> xyz = table.numbers("position", 3);
    if (xyz.empty()) {
        return std::nullopt;
    }
    return Place{{xyz[0], xyz[1], xyz[2]}, table.source("position")};
}

std::optional<std::uint32_t> read_buttons(TableReader& table, std::string_view key,
                                          const Declarations& declared) {
    std::vector<std::string_view> names{button_names.begin(), button_names.end()};
    names.insert(names.end(), declared.buttons.begin(), declared.buttons.end());
    const std::optional<std::uint32_t> bits = table.choices(key, "button", names);
    if (!bits) {
        return std::nullopt;
    }
    const std::uint32_t scripted = *bits >> button_names.size();
    return (*bits ^ scripted << button_names.size()) | scripted << first_script_button;
}

/// One that may be past the scenario's end.
std::optional<std::uint64_t> read_tick(TableReader& table, std::string_view key,
                                       const Scenario& scenario, std::uint64_t min) {
    return table.ticks(key, scenario.stage.scene.tick_rate, min,
                       scenario.first_tick + max_ticks + (key == "leave" ? 1 : 0));
}

InputChange read_input(TableReader& table, const Scenario& scenario) {
    const Declarations& declared = scenario.stage.scene.declared();
    table.allow_only({"tick", "move", "look", "hold", "press", "rewind"});
    table.require({"tick"});
    return {.tick = read_tick(table, "tick", scenario, scenario.first_tick).value_or(0),
            .move = read_pair(table, "move"),
            .look = read_pair(table, "look"),
            .hold = read_buttons(table, "hold", declared),
            .press = read_buttons(table, "press", declared).value_or(0),
            .rewind = narrowed<std::uint8_t>(table.whole("rewind", 0, 255))};
}

Table read_params(TableReader& table, const Scene& scene) {
    if (table.has("params") && !scene.script) {
        table.refuse("params", "params are for a script; name one with `game`, or with --game");
    }
    return table.data("params");
}

Part read_part(TableReader& table, const Scenario& scenario) {
    const Scene& scene = scenario.stage.scene;
    table.allow_only({"id", "position", "yaw", "input", "bot", "count", "join", "leave", "params"});
    const std::uint64_t join =
        read_tick(table, "join", scenario, scenario.first_tick).value_or(scenario.first_tick);
    const PlayerId next_id = scenario.last_player_id() + 1;
    const PlayerId highest_id = std::max<PlayerId>(next_id, max_named_id);
    Part part{.id = static_cast<PlayerId>(table.whole("id", next_id, highest_id).value_or(next_id)),
              .count = static_cast<std::uint32_t>(table.whole("count", 1, max_players).value_or(1)),
              .position = read_position(table),
              .yaw = narrowed<float>(table.number("yaw", any_angle)),
              .join = join,
              .leave = read_tick(table, "leave", scenario, join + 1),
              .bot = narrowed<bots::Behavior>(table.choice("bot", bots::behavior_names)),
              .params = read_params(table, scene)};
    if (table.has("bot") && table.has("input")) {
        table.refuse("bot", "a player has either bot or input, not both");
    }
    if (part.bot == bots::Behavior::game && !scene.declared().thinks) {
        table.refuse("bot", R"(bot = "game" needs a game whose script has bots.think)");
    }
    table.for_each_table("input", any_count, [&](TableReader& input) {
        part.input.push_back(read_input(input, scenario));
    });
    std::ranges::stable_sort(part.input, {}, &InputChange::tick);
    return part;
}

void read_parts(TableReader& root, Scenario& scenario) {
    std::size_t players = 0;
    root.for_each_table("player", max_players, [&](TableReader& table) {
        Part part = read_part(table, scenario);
        if (!scenario.parts.empty() && part.join < scenario.parts.back().join) {
            table.refuse("join", "ids count in file order, so no player joins before one above it");
        }
        players += part.count;
        if (players > max_players) {
            table.refuse("count", fmt::format("the limit is {} players", max_players));
        }
        scenario.parts.push_back(std::move(part));
    });
}

TimedMessage read_message(TableReader& table, const Scenario& scenario) {
    const Declarations& declared = scenario.stage.scene.declared();
    table.allow_only({"tick", "player", "name", "fields"});
    table.require({"tick", "name"});
    if (declared.messages.empty()) {
        table.refuse("name", "a message needs a game whose script declares it");
        return {};
    }
    std::vector<std::string_view> names;
    names.reserve(declared.messages.size());
    for (const Signal& message : declared.messages) {
        names.push_back(message.name);
    }
    const std::optional<std::uint64_t> tick = table.ticks(
        "tick", scenario.stage.scene.tick_rate, scenario.first_tick, scenario.end_tick() - 1);
    TimedMessage timed{
        tick.value_or(0),
        {static_cast<PlayerId>(table.whole("player", 1, scenario.last_player_id()).value_or(0)),
         std::string{names[table.choice("name", names).value_or(0)]}, table.data("fields")}};
    if (const Result<> checked = check_message(timed.message, declared); !checked) {
        table.refuse("fields", checked.error().message);
    }
    const Part* sender = scenario.part_of(timed.message.from);
    if (timed.message.from != 0 && (sender == nullptr || !sender->is_present(timed.tick))) {
        table.refuse("tick", fmt::format("player {} is not in the match then", timed.message.from));
    }
    return timed;
}

void read_messages(TableReader& root, Scenario& scenario) {
    std::map<std::uint64_t, std::size_t> counts;
    root.for_each_table("message", any_count, [&](TableReader& table) {
        scenario.messages.push_back(read_message(table, scenario));
        if (++counts[scenario.messages.back().tick] > max_messages_in_a_tick) {
            table.refuse("tick",
                         fmt::format("the limit is {} messages in a tick", max_messages_in_a_tick));
        }
    });
    std::ranges::stable_sort(scenario.messages, {}, &TimedMessage::tick);
}

PlacedPlatform read_platform(TableReader& table) {
    table.allow_only({"size", "path", "speed", "spin"});
    table.require({"size", "path"});
    PlacedPlatform placed{
        {.mesh = box_mesh(read_size(table, 10000)),
         .speed = static_cast<float>(table.number("speed", {0, 100}).value_or(1)),
         .spin = static_cast<float>(table.number("spin", {-720, 720}).value_or(0))}};
    for (const std::array<double, 3>& point : table.points("path", max_shape_triangles)) {
        placed.path.push_back({point, table.source("path")});
    }
    return placed;
}

PlacedProp read_prop(TableReader& table) {
    static constexpr auto shape_names = std::to_array<std::string_view>({"box", "sphere", "hull"});
    table.allow_only({"shape", "size", "points", "position", "yaw", "mass", "friction"});
    table.require({"position"});
    PropSpec prop;
    prop.shape = static_cast<PropShape>(table.choice("shape", shape_names).value_or(0));
    prop.size = read_size(table, 100);
    for (const auto& point : table.points("points", max_shape_triangles, {-5000, 5000})) {
        prop.points.push_back(vec3_of(point));
    }
    prop.points = props::outermost(prop.points);
    if ((prop.shape == PropShape::hull) != table.has("points")) {
        table.refuse("points", "points and shape = \"hull\" go together");
    }
    const SinCos half = sin_cos(static_cast<float>(table.number("yaw", any_angle).value_or(0)) / 2);
    prop.rotation = {0, half.sin, 0, half.cos};
    prop.mass = static_cast<float>(table.number("mass", {0.01, 1e6}).value_or(prop.mass));
    prop.friction = static_cast<float>(table.number("friction", {0, 10}).value_or(prop.friction));
    return {std::move(prop), read_position(table).value_or(Place{})};
}

PropPose read_pose(TableReader& table, const Level& level) {
    table.allow_only({"prop", "position", "rotation"});
    table.require({"prop", "position"});
    PropPose pose{read_prop_id(table, level), read_position(table).value_or(Place{})};
    if (const std::vector<double> xyzw = table.numbers("rotation", 4, {-1, 1}); !xyzw.empty()) {
        const double size =
            std::sqrt(std::inner_product(xyzw.begin(), xyzw.end(), xyzw.begin(), 0.0));
        if (std::fabs(size - 1) > 0.01) {
            table.refuse("rotation", "rotation must be a quaternion [x, y, z, w] of length 1");
        } else {
            const Vec3 axis = vec3_of(xyzw) / static_cast<float>(size);
            pose.rotation = {axis.x, axis.y, axis.z, static_cast<float>(xyzw[3] / size)};
        }
    } else if (pose.prop != 0) {
        pose.rotation = level.props[pose.prop - 1].rotation;
    }
    return pose;
}

/// Empty if the key is absent.
std::filesystem::path read_path(TableReader& root, std::string_view key, std::string_view refusal) {
    const std::optional<std::string> name = root.text(key);
    if (name && (name->empty() || name->find('\0') != std::string::npos)) {
        root.refuse(key, refusal);
    }
    return name.value_or("");
}

importer::LevelSource read_level_source(TableReader& root) {
    static constexpr auto axis_names = std::to_array<std::string_view>({"y", "z"});
    importer::LevelSource source{
        read_path(root, "level", "level must name a file; leave it out for the playground"),
        root.number("scale", {1e-6, 1e6}).value_or(1),
        static_cast<importer::UpAxis>(root.choice("up", axis_names).value_or(0))};
    if (!root.has("level") && (source.scale != 1 || source.up != importer::UpAxis::y)) {
        root.refuse(source.scale != 1 ? "scale" : "up",
                    "scale and up need a level; the playground has its own units");
    }
    return source;
}

tuning::TuningChanges read_tuning(TableReader& root, const std::filesystem::path& file) {
    const toml::node* node = root.table().get("tuning");
    if (node != nullptr && !node->is_table()) {
        root.refuse("tuning", fmt::format("tuning must be a table, such as [tuning.jump], not {}",
                                          io::kind_of(*node)));
    } else if (node != nullptr) {
        Result<tuning::TuningChanges> changes =
            tuning::tuning_changes_from(*node->as_table(), file.string());
        if (changes) {
            return std::move(*changes);
        }
        root.note(changes.error());
    }
    return {file.string()};
}

StagePlan read_plan(TableReader& root, const std::filesystem::path& file) {
    StagePlan plan{
        .file = file,
        .game = read_path(root, "game", R"(game must name a folder, such as "..", or a Lua file)"),
        .level = read_level_source(root),
        .tick_rate = static_cast<std::uint32_t>(
            root.whole("tick_rate", min_tick_rate, max_tick_rate).value_or(default_tick_rate)),
        .tuning = read_tuning(root, file)};
    if (const toml::node* node = root.table().get("rules")) {
        tuning::rules_from(*node)
            .map([&](Rules rules) { plan.tuning.rules = rules; })
            .or_else([&](const Error& refusal) { root.note(refusal); });
    }
    root.for_each_table("platform", max_platforms, [&](TableReader& platform) {
        plan.platforms.push_back(read_platform(platform));
    });
    root.for_each_table("prop", max_props,
                        [&](TableReader& prop) { plan.props.push_back(read_prop(prop)); });
    return plan;
}

void allow_scenario_keys(TableReader& root) {
    root.allow_only({"game", "level", "scale", "up", "ticks", "first_tick", "tick_rate", "seed",
                     "secret_seed", "rules", "params", "tuning", "player", "platform", "prop",
                     "pose", "message", "expect", "npcs"});
}

std::vector<Expectation> read_expectations(TableReader& root, const Scenario& scenario) {
    std::vector<Expectation> expectations;
    root.for_each_table("expect", any_count, [&](TableReader& expect) {
        expectations.push_back(read_expectation(expect, scenario));
    });
    return expectations;
}

Result<Scenario> scenario_from(const toml::table& table, const std::filesystem::path& file,
                               const StageLoader& load) {
    std::optional<Error> error;
    TableReader root{table, error};
    allow_scenario_keys(root);
    root.require({"ticks"});
    const StagePlan plan = read_plan(root, file);
    Scenario scenario{
        .file = file,
        .first_tick = root.ticks("first_tick", plan.tick_rate, 0, max_first_tick).value_or(0),
        .ticks = root.ticks("ticks", plan.tick_rate, 1, max_ticks).value_or(1),
        .seed = root.seed("seed").value_or(1),
        .secret_seed = root.seed("secret_seed")};
    if (error) {
        return fail(*error);
    }
    Result<Stage> stage = load(plan);
    if (!stage) {
        return fail(stage.error());
    }
    scenario.stage = std::move(*stage);
    scenario.params = read_params(root, scenario.stage.scene);
    static constexpr auto npc_ways = std::to_array<std::string_view>({"think", "idle"});
    scenario.npcs_think = root.choice("npcs", npc_ways).value_or(0) == 0;
    read_parts(root, scenario);
    read_messages(root, scenario);
    root.for_each_table("pose", max_props, [&](TableReader& pose) {
        scenario.poses.push_back(read_pose(pose, *scenario.stage.scene.level));
    });
    scenario.expectations = read_expectations(root, scenario);
    if (error) {
        return fail(*error);
    }
    return scenario;
}

}  // namespace

std::size_t Scenario::player_count() const {
    std::size_t count = 0;
    for (const Part& part : parts) {
        count += part.count;
    }
    return count;
}

PlayerId Scenario::last_player_id() const {
    return parts.empty() ? 0 : parts.back().id + parts.back().count - 1;
}

const Part* Scenario::part_of(PlayerId player) const {
    const auto after = std::ranges::upper_bound(parts, player, {}, &Part::id);
    return after != parts.begin() && player - after[-1].id < after[-1].count ? &after[-1] : nullptr;
}

Part* Scenario::part_of(PlayerId player) {
    return const_cast<Part*>(std::as_const(*this).part_of(player));
}

Result<std::vector<Expectation>> parse_expectations(std::string_view text,
                                                    const std::filesystem::path& file,
                                                    const Scenario& match) {
    Result<toml::table> table = io::parse_toml(text, file.string());
    const Result<> versioned =
        table.and_then([](toml::table& root) { return io::take_version(root, format_version); });
    if (!versioned) {
        return fail(versioned.error());
    }
    const toml::array* tables = (*table)["expect"].as_array();
    if (!table->contains("expect") || (tables != nullptr && tables->empty())) {
        return fail(file.string() +
                    ": it has no [[expect]] table; each expectation begins with that line");
    }
    std::optional<Error> error;
    TableReader root{*table, error};
    allow_scenario_keys(root);
    std::vector<Expectation> expectations = read_expectations(root, match);
    return error ? Result<std::vector<Expectation>>{fail(*error)} : std::move(expectations);
}

Result<Scenario> parse_scenario(std::string_view text, const std::filesystem::path& file,
                                const StageLoader& load) {
    return io::parse_toml(text, file.string()).and_then([&](toml::table&& table) {
        return io::take_version(table, format_version).and_then([&] {
            return scenario_from(table, file, load);
        });
    });
}

Result<Scenario> read_scenario(const std::filesystem::path& file, const Overrides& overrides) {
    return io::read_text(file, io::max_toml_bytes).and_then([&](const std::string& text) {
        return parse_scenario(text, file,
                              [&](const StagePlan& plan) { return load_stage(plan, overrides); });
    });
}

}  // namespace footfall::scenario
