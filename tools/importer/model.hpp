#pragma once

// What a reader makes of a file, whatever its format, for cooking.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/level.hpp"
#include "sim/state/rules.hpp"
#include "tools/importer/place.hpp"

namespace footfall::importer {

inline constexpr std::uint64_t max_file_bytes = std::uint64_t{2} << 30U;
inline constexpr std::size_t max_vertices = 3 * max_level_triangles;
inline constexpr std::size_t max_markers = 65536;
inline constexpr std::size_t max_empties = 8192;
static_assert(max_empties + max_spawns + max_volumes <= footfall::max_markers);

using Corners = std::array<std::uint32_t, 3>;

/// What an object's name and properties say of its triangles.
struct Finish {
    SurfaceId surface = 0;
    std::size_t ladder = 0;  ///< One more than an index into `Model::ladders`, or 0.
    bool operator==(const Finish&) const = default;
};

/// The triangles from `first` up to `end`.
struct Patch {
    std::size_t first = 0;
    std::size_t end = 0;
    Finish finish;
};

/// Every vertex belongs to a triangle.
struct Surface {
    std::vector<Place> vertices;
    std::vector<Corners> triangles;
    std::vector<Patch> patches;  ///< In order. Plain triangles are in none.
};

/// Renumbers the triangles' corners from 0, and returns the old number of each.
std::vector<std::uint32_t> renumber(std::vector<Corners>& triangles);

/// Adds a copy as `frame` places it, with the same side facing out.
void append(Surface& to, const Surface& from, const Frame& frame);

enum class Role : std::uint8_t {
    solid,
    not_solid,
    spawn,
    trigger,
    kill,
    platform,
    prop,
    waypoint,
    empty
};

/// What a name marks, whatever its letter case and whatever number an editor has added to it.
Role role_of(std::string_view name);

/// Whether a name in lower case has a suffix such as "-nocol", with no letter after it.
bool has_suffix(std::string_view lower_case, std::string_view suffix);

/// Whether `-solid` makes the object plain solid, whatever else its name or its parent's says.
bool is_plain_solid(std::string_view name, Rules rules);

/// For "Killer_statue" the word "kill", which gives it a role that was probably not meant.
/// Otherwise empty.
std::string_view accidental_prefix(std::string_view name);

/// The order of names, in which "waypoint2" comes before "waypoint10".
bool comes_before(const std::string& first, const std::string& second);

/// A platform's or a prop's custom properties.
struct Settings {
    std::vector<Place> path;
    std::optional<double> speed;
    std::optional<double> spin;
    std::optional<double> mass;
    std::optional<double> friction;
    std::optional<PropShape> shape;
    bool starts_at_rest = false;
};

/// A named empty, or an object whose name gives it a role. Everything in it is in the file's
/// coordinates.
struct Marker {
    std::string name;
    Role role = Role::solid;
    Surface surface;
    std::optional<Frame> frame;  ///< In OBJ, only an empty has one.
    Settings settings;
    Table properties;         ///< For a game's script.
    std::string_view reason;  ///< Why it is `not_solid`, if not for `-nocol`: one of `reasons`.
};

struct Model {
    Surface solid;
    std::vector<SolidObject> solid_objects;  ///< Of the triangles of `solid`.
    std::vector<Marker> markers;
    std::size_t empties = 0;  ///< How many the file has. Only `max_empties` are in `markers`.
    std::vector<std::string> surfaces;  ///< Their names, as in `Level`.
    std::vector<std::string> ladders;   ///< The names of their objects.
    std::vector<std::string> warnings;
};

/// Gives this name to the solid triangles that were added since the last call.
void name_solid(Model& model, std::string_view name);

/// Returns the marker's index.
std::size_t add_marker(Model& model, Marker marker);

/// Returns null once there is no more room. An empty only serves a script, so none refuses a level.
Marker* add_empty(Model& model, std::string_view name, const Frame& frame);

void check_triangle_count(std::uint64_t triangles);

}  // namespace footfall::importer
