#include "tools/lib/scenario/scenario.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/collision/prop_shape.hpp"
#include "sim/math/angle.hpp"
#include "tools/lib/io/files.hpp"
#include "tools/lib/scenario/expectation_table.hpp"
#include "tools/lib/tuning/tuning_table.hpp"

namespace footfall::scenario {
namespace {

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

InputChange read_input(TableReader& table) {
    table.allow_only({"tick", "move", "look", "hold", "press", "rewind"});
    table.require({"tick"});
    return {.tick = static_cast<std::uint64_t>(table.whole("tick", 0, max_ticks).value_or(0)),
            .move = read_pair(table, "move"),
            .look = read_pair(table, "look"),
            .hold = narrowed<std::uint32_t>(table.choices("hold", "button", button_names)),
            .press = static_cast<std::uint32_t>(
                table.choices("press", "button", button_names).value_or(0)),
            .rewind = narrowed<std::uint8_t>(table.whole("rewind", 0, 255))};
}

Part read_part(TableReader& table) {
    table.allow_only({"position", "yaw", "input", "bot", "count", "join", "leave"});
    const std::int64_t join = table.whole("join", 0, max_ticks).value_or(0);
    Part part{.count = static_cast<std::uint32_t>(table.whole("count", 1, max_players).value_or(1)),
              .position = read_position(table),
              .yaw = narrowed<float>(table.number("yaw", any_angle)),
              .join = static_cast<std::uint64_t>(join),
              .leave = narrowed<std::uint64_t>(table.whole("leave", join + 1, max_ticks + 1)),
              .bot = narrowed<bots::Behavior>(table.choice("bot", bots::behavior_names))};
    if (table.has("bot") && table.has("input")) {
        table.refuse("bot", "a player has either bot or input, not both");
    }
    table.for_each_table("input", any_count,
                         [&](TableReader& input) { part.input.push_back(read_input(input)); });
    std::ranges::stable_sort(part.input, {}, &InputChange::tick);
    return part;
}

void read_parts(TableReader& root, Scenario& scenario) {
    std::size_t players = 0;
    root.for_each_table("player", max_players, [&](TableReader& table) {
        Part part = read_part(table);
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

importer::LevelSource read_level_source(TableReader& root, const std::filesystem::path& file) {
    static constexpr auto axis_names = std::to_array<std::string_view>({"y", "z"});
    importer::LevelSource source{
        .scale = root.number("scale", {1e-6, 1e6}).value_or(1),
        .up = static_cast<importer::UpAxis>(root.choice("up", axis_names).value_or(0))};
    if (const std::optional<std::string> name = root.text("level")) {
        if (name->empty() || name->find('\0') != std::string::npos) {
            root.refuse("level", "level must name a file; leave it out for the playground");
        }
        source.path = file.parent_path() / *name;
    } else if (source.scale != 1 || source.up != importer::UpAxis::y) {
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

Result<Scenario> scenario_from(const toml::table& table, const std::filesystem::path& file) {
    std::optional<Error> error;
    TableReader root{table, error};
    root.allow_only({"level", "scale", "up", "ticks", "tick_rate", "seed", "rules", "tuning",
                     "player", "platform", "prop", "expect"});
    root.require({"ticks"});
    Scenario scenario{
        .file = file,
        .level = read_level_source(root, file),
        .ticks = static_cast<std::uint64_t>(root.whole("ticks", 1, max_ticks).value_or(1)),
        .tick_rate = static_cast<std::uint32_t>(
            root.whole("tick_rate", min_tick_rate, max_tick_rate).value_or(default_tick_rate)),
        .seed = static_cast<std::uint64_t>(root.whole("seed", 0, INT64_MAX).value_or(1)),
        .tuning = read_tuning(root, file)};
    if (const toml::node* node = table.get("rules")) {
        tuning::rules_from(*node)
            .map([&](Rules rules) { scenario.tuning.rules = rules; })
            .or_else([&](const Error& refusal) { root.note(refusal); });
    }
    read_parts(root, scenario);
    root.for_each_table("platform", max_platforms, [&](TableReader& platform) {
        scenario.platforms.push_back(read_platform(platform));
    });
    root.for_each_table("prop", max_props,
                        [&](TableReader& prop) { scenario.props.push_back(read_prop(prop)); });
    root.for_each_table("expect", any_count, [&](TableReader& expect) {
        scenario.expectations.push_back(read_expectation(expect, scenario));
    });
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

Result<Scenario> parse_scenario(std::string_view text, const std::filesystem::path& file) {
    return io::parse_toml(text, file.string()).and_then([&](toml::table&& table) {
        return io::take_version(table, format_version).and_then([&] {
            return scenario_from(table, file);
        });
    });
}

Result<Scenario> read_scenario(const std::filesystem::path& file) {
    return io::read_text(file, io::max_toml_bytes).and_then([&](const std::string& text) {
        return parse_scenario(text, file);
    });
}

}  // namespace footfall::scenario
