#include "tools/commands/explore/intended.hpp"

#include <algorithm>

#include "tools/lib/io/text.hpp"
#include "tools/lib/scenario/stage.hpp"
#include "tools/lib/scenario/table_reader.hpp"

namespace footfall::explore {
namespace {

constexpr double default_radius = 3;
constexpr cli::Range radii{0, 100'000};

Result<Mark> mark_of(const Marker& marker) {
    Mark mark{.source = "the marker " + io::in_quotes(marker.name), .position = marker.position};
    for (std::size_t kind = 0; kind < finding_kind_names.size(); ++kind) {
        if (io::lower_case(marker.name).find(finding_kind_names.at(kind)) != std::string::npos) {
            mark.kind = static_cast<FindingKind>(kind);
        }
    }
    double radius = default_radius;
    if (const Value* given = find_value(marker.properties, "radius")) {
        const auto* whole = std::get_if<std::int64_t>(&given->data);
        const auto* real = std::get_if<double>(&given->data);
        radius = whole != nullptr ? static_cast<double>(*whole) : real != nullptr ? *real : -1;
    }
    if (radius < radii.min || radius > radii.max) {
        return fail(mark.source + ": its radius must be a number from 0 to 100000");
    }
    mark.radius = static_cast<float>(radius);
    return mark;
}

/// Nothing if it is for another level.
std::optional<Mark> read_mark(scenario::TableReader& table, const Level& level,
                              const std::filesystem::path& level_name) {
    table.allow_only({"level", "kind", "position", "radius", "name"});
    if (!table.has("position") && !table.has("name") && !table.has("kind")) {
        table.refuse("", "this table would cover every finding; give a position, a name or a kind");
    } else if (table.has("radius") && !table.has("position")) {
        table.refuse("radius", "radius needs a position");
    }
    const toml::source_region& source = table.table().source();
    Mark mark{.source = *source.path + ':' + std::to_string(source.begin.line),
              .radius = static_cast<float>(table.number("radius", radii).value_or(default_radius)),
              .name = table.text("name")};
    if (const auto kind = table.choice("kind", finding_kind_names)) {
        mark.kind = static_cast<FindingKind>(*kind);
    }
    const std::vector<double> at = table.numbers("position", 3);
    const std::optional<std::string> wanted = table.text("level");
    if (wanted && *wanted != level_name.string() && *wanted != level_name.stem().string()) {
        return std::nullopt;
    }
    if (at.size() == 3) {
        scenario::in_simulation({{at[0], at[1], at[2]}, table.source("position")}, level)
            .map([&](Vec3 position) { mark.position = position; })
            .or_else([&](const Error& error) { table.note(error); });
    }
    return mark;
}

}  // namespace

Result<std::vector<Mark>> read_marks(const std::filesystem::path& file, const Level& level,
                                     const std::filesystem::path& level_name) {
    std::vector<Mark> marks;
    for (const Marker& marker : level.markers) {
        if (io::lower_case(marker.name).starts_with("intended")) {
            Result<Mark> mark = mark_of(marker);
            if (!mark) {
                return fail(level_name.string() + ": " + mark.error().message);
            }
            marks.push_back(std::move(*mark));
        }
    }
    if (file.empty()) {
        return marks;
    }
    Result<toml::table> root = io::read_toml(file);
    if (const Result<> read = root.and_then([](toml::table& it) { return io::take_version(it); });
        !read) {
        return fail(read.error());
    }
    std::optional<Error> error;
    scenario::TableReader reader{*root, error};
    reader.allow_only({"intended"});
    reader.for_each_table("intended", max_marks, [&](scenario::TableReader& table) {
        if (std::optional<Mark> mark = read_mark(table, level, level_name)) {
            marks.push_back(std::move(*mark));
        }
    });
    return error ? Result<std::vector<Mark>>{fail(*error)} : std::move(marks);
}

bool covers(const Mark& mark, const Finding& finding) {
    const auto is_near = [&](Vec3 place) { return length(place - *mark.position) <= mark.radius; };
    return mark.kind.value_or(finding.kind) == finding.kind &&
           mark.name.value_or(finding.name) == finding.name &&
           (!mark.position || std::ranges::any_of(finding.places, is_near));
}

}  // namespace footfall::explore
