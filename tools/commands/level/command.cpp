#include <map>

#include <nlohmann/json.hpp>

#include "proto/scene/level_file.hpp"
#include "sim/rules/game/markers.hpp"
#include "tools/commands/level/picture.hpp"
#include "tools/lib/cli/log.hpp"
#include "tools/lib/cli/output.hpp"
#include "tools/lib/io/files.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/level/options.hpp"
#include "tools/lib/report/outputs.hpp"
#include "tools/lib/report/value_json.hpp"
#include "tools/lib/tuning/options.hpp"

namespace footfall::commands {
namespace {

struct DescribeOptions {
    importer::LevelOptions level;
    tuning::TuningOptions tuning;
    std::filesystem::path plot;
    std::filesystem::path cook;
    bool navmesh = false;
};

std::vector<std::string> names_of(const Level& level, VolumeKind kind) {
    std::vector<std::string> names;
    for (const Volume& volume : level.volumes) {
        if (volume.kind == kind) {
            names.push_back(volume.name);
        }
    }
    return names;
}

/// Of markers, platforms or props.
std::vector<std::string> names_of(const auto& parts) {
    std::vector<std::string> names;
    for (const auto& part : parts) {
        if (!part.name.empty()) {
            names.push_back(part.name);
        }
    }
    return names;
}

/// To a tenth of a millimetre, in the file's coordinates.
std::array<double, 3> in_file(const Level& level, Vec3 place) {
    const auto shown = [&](float value, std::size_t axis) {
        return std::round((value + level.origin[axis]) * 1e4) / 1e4 + 0.0;
    };
    return {shown(place.x, 0), shown(place.y, 1), shown(place.z, 2)};
}

void put_place(nlohmann::ordered_json& json, const Level& level, Vec3 position, float yaw) {
    json["position"] = in_file(level, position);
    json["yaw"] = std::round(yaw * 100.0) / 100 + 0.0;
}

std::map<std::string, std::vector<std::string>> left_out_by_reason(
    const importer::LevelReport& report) {
    std::map<std::string, std::vector<std::string>> names;
    for (std::size_t i = 0; i < report.not_solid.size(); ++i) {
        names[std::string{report.why_not_solid[i]}].push_back(report.not_solid[i]);
    }
    return names;
}

nlohmann::ordered_json json_of(const importer::LoadedLevel& loaded) {
    const auto& [level, tree, report] = loaded;
    nlohmann::ordered_json json;
    json["triangles"] = report.triangles;
    json["dropped"] = report.dropped;
    json["solid"] = level.mesh.triangles.size();
    json["min"] = report.min;
    json["max"] = report.max;
    json["origin"] = level.origin;
    json["spawns"] = level.spawns.size();
    json["spawns_marked"] = report.marked_spawns;
    json["triggers"] = names_of(level, VolumeKind::trigger);
    json["kill_volumes"] = names_of(level, VolumeKind::kill);
    json["not_solid"] = report.not_solid;
    json["left_out"] = left_out_by_reason(report);
    json["platforms"] = level.platforms.size();
    json["props"] = level.props.size();
    json["warnings"] = report.warnings;
    nlohmann::ordered_json& points = json["spawn_points"] = nlohmann::ordered_json::array();
    for (const Spawn& spawn : level.spawns) {
        put_place(points.emplace_back(), level, spawn.position, spawn.yaw);
    }
    json["platform_names"] = names_of(level.platforms);
    json["prop_names"] = names_of(level.props);
    json["surfaces"] = level.surfaces;
    json["ladders"] = report.ladders;
    json["ladder_faces"] = level.ladders.size();
    nlohmann::ordered_json& markers = json["markers"] = nlohmann::ordered_json::array();
    for (const Marker& marker : markers_of(level)) {
        nlohmann::ordered_json& entry = markers.emplace_back();
        entry["name"] = marker.name;
        put_place(entry, level, marker.position, marker.yaw);
        entry["properties"] = report::to_json(marker.properties);
    }
    return json;
}

void print_row(std::string_view label, std::string_view value) {
    fmt::print("  {:<14}{}\n", label, value);
}

void print_names(std::string_view label, const std::vector<std::string>& names,
                 std::string_view remark = {}, std::size_t most = 6) {
    std::string list;
    for (std::size_t i = 0; i < std::min(names.size(), most); ++i) {
        list += (i == 0 ? "" : ", ") + io::printable(names[i]);
    }
    if (names.size() > most) {
        list += fmt::format(" and {} more", io::with_commas(names.size() - most));
    }
    if (!names.empty()) {
        print_row(label, remark.empty() ? list : fmt::format("{} ({})", list, remark));
    }
}

void print_summary(const importer::LoadedLevel& loaded, std::string_view title) {
    const auto& [level, tree, report] = loaded;
    const auto metres = [](double value) { return std::round(value * 1000) / 1000 + 0.0; };
    const auto place = [&](const std::array<double, 3>& at) {
        return fmt::format("({}, {}, {})", metres(at[0]), metres(at[1]), metres(at[2]));
    };
    fmt::print("{}\n", cli::styled(cli::Style::strong, io::printable(title)));
    print_row(
        "triangles",
        fmt::format("{} ({} solid, {} with no area)", io::with_commas(report.triangles),
                    io::with_commas(level.mesh.triangles.size()), io::with_commas(report.dropped)));
    print_row("bounds", fmt::format("{} to {}", place(report.min), place(report.max)));
    print_row("size",
              fmt::format("{:.1f} m by {:.1f} m, and {:.1f} m high", report.max[0] - report.min[0],
                          report.max[2] - report.min[2], report.max[1] - report.min[1]));
    if (level.origin != std::array<double, 3>{}) {
        print_row("centred on", place(level.origin));
    }
    print_row("spawn points", fmt::format("{}, {}", io::with_commas(level.spawns.size()),
                                          report.marked_spawns ? "marked" : "found on the floors"));
    print_names("triggers", names_of(level, VolumeKind::trigger));
    print_names("kill volumes", names_of(level, VolumeKind::kill));
    for (const auto& [reason, names] : left_out_by_reason(report)) {
        print_names("not solid", names, reason, 100);
    }
    if (!level.platforms.empty() || !level.props.empty()) {
        print_row("moving", fmt::format("{}, {}", io::counted(level.platforms.size(), "platform"),
                                        io::counted(level.props.size(), "prop")));
    }
    print_names("platforms", names_of(level.platforms));
    print_names("props", names_of(level.props));
    print_names("surfaces", level.surfaces);
    print_names("ladders", report.ladders);
    print_names("markers", names_of(level.markers));
}

/// Gives standard output if it is free for the summary.
Result<std::FILE*> check_outputs(const DescribeOptions& options, const cli::Context& context) {
    if (std::error_code absent; equivalent(options.cook, options.level.path, absent)) {
        return fail(options.cook.string() +
                    ": that is the level itself; name another file to write");
    }
    if (!options.cook.empty() &&
        io::extension_of(options.cook) != importer::cooked_level_extension) {
        return fail(fmt::format("{}: a cooked level's name must end in {}", options.cook.string(),
                                importer::cooked_level_extension));
    }
    return report::plan_outputs({{options.level.path, options.tuning.file}, {options.plot}},
                                context);
}

Result<> write_outputs(const DescribeOptions& options, const importer::LoadedLevel& loaded,
                       std::string_view title, const std::optional<NavmeshReport>& navmesh) {
    Result<> written;
    if (!options.plot.empty()) {
        written = io::write_file(options.plot, picture_of(loaded, title, navmesh));
    }
    if (written && !options.cook.empty()) {
        const std::vector<std::uint8_t> bytes = codec::encode_level_file(loaded.level);
        written = io::write_file(options.cook,
                                 {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    return written;
}

Result<cli::Exit> describe(const DescribeOptions& options, const cli::Context& context) {
    const Result<std::FILE*> stream = check_outputs(options, context);
    const Result<Tuning> tuned =
        stream.and_then([&](std::FILE* /*stream*/) { return tuning::load_tuning(options.tuning); });
    const Result<importer::LoadedLevel> loaded = tuned.and_then(
        [&](const Tuning& chosen) { return importer::load_level(options.level.source(), chosen); });
    if (!loaded) {
        return fail(loaded.error());
    }
    const std::filesystem::path& path = options.level.path;
    const std::string title = path.empty() ? "The built-in playground" : path.filename().string();
    std::optional<NavmeshReport> navmesh;
    if (options.navmesh) {
        Result<NavmeshReport> made = report_navmesh(*loaded, *tuned);
        if (!made) {
            return fail(title + ": " + made.error().message);
        }
        navmesh = std::move(*made);
    }
    if (const Result<> written = write_outputs(options, *loaded, title, navmesh); !written) {
        return fail(written.error());
    }
    if (context.json) {
        nlohmann::ordered_json json = json_of(*loaded);
        if (navmesh) {
            json["navmesh"] = json_of(*navmesh);
        }
        cli::print_json(json);
    } else if (*stream == stdout) {
        print_summary(*loaded, title);
        if (navmesh) {
            print_row("navmesh", summary_of(*navmesh));
            print_row("links", links_of(*navmesh));
        }
    }
    for (const std::string& warning : loaded->report.warnings) {
        cli::log_warning("{}: {}", path.string(), warning);
    }
    for (const std::string& warning : navmesh ? navmesh->warnings : std::vector<std::string>{}) {
        cli::log_warning("{}: {}", title, warning);
    }
    return cli::Exit::success;
}

}  // namespace

cli::Command level_command() {
    auto options = std::make_shared<DescribeOptions>();
    cli::Command command{
        .name = "level",
        .summary = "Import a level and describe it",
        .details =
            "Names in the level mark things: spawn*, trigger*, kill*, *-nocol, platform* "
            "and prop_*. With no spawn markers, spawn points are found on the floors.",
        .examples = {"footfall level arena.glb --plot arena.svg",
                     "footfall level from_unreal.obj --scale 0.01 --up z --json"},
        .flags =
            {{"[FILE]", options->level.path,
              "A level in glTF, GLB or OBJ, or a cooked one; without one, the built-in playground"},
             {"--plot FILE", options->plot, "Draw a map, as SVG; - for standard output"},
             {"--navmesh", options->navmesh, "Build the bots' navmesh, describe it and draw it"},
             {"--cook FILE", options->cook, "Write the cooked level (.ffl), which needs no import"},
             {"--tuning FILE", options->tuning.file,
              "Find spawn points and the navmesh for this tuning"},
             tuning::rules_flag(options->tuning)},
        .run = [options](const cli::Context& context) { return describe(*options, context); }};
    importer::add_unit_flags(command.flags, options->level);
    return command;
}

}  // namespace footfall::commands
