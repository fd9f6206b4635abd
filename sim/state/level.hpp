#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/math/box.hpp"
#include "sim/math/quat.hpp"
#include "sim/result.hpp"
#include "sim/state/value.hpp"

namespace footfall {

inline constexpr std::size_t max_level_triangles = 5'000'000;
/// Metres from the cooked level's origin, on each axis.
inline constexpr float max_coordinate = 32768;
inline constexpr std::size_t max_spawns = 16384;
inline constexpr std::size_t max_volumes = 4096;
inline constexpr std::size_t max_platforms = 1024;
inline constexpr std::size_t max_props = 4096;
inline constexpr std::size_t max_ladders = 4096;
inline constexpr std::size_t max_markers = 32768;
/// Of all markers' properties together, as `size_of` counts.
inline constexpr std::size_t max_property_bytes = 4U << 20U;
/// In one volume or platform; also the most points in a platform's path.
inline constexpr std::size_t max_shape_triangles = 16384;
inline constexpr std::size_t max_name_bytes = 255;
/// That keep their names. The triangles of any more have none.
inline constexpr std::size_t max_solid_objects = 65536;

/// What a level's file calls something, for reports and for matching two versions of a level. No
/// result and no hash depends on it, so two levels that differ in nothing else are equal.
template <class Value>
struct Label {
    Value value;
    bool operator==(const Label& /*other*/) const { return true; }
};

/// Surface n is `Level::surfaces[n - 1]`, and 0 is none.
using SurfaceId = std::uint8_t;

/// Triangles are solid from both sides, so their winding does not matter.
struct Mesh {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    std::vector<SurfaceId> surfaces;  ///< One for each triangle, or empty if none has any.

    bool operator==(const Mesh&) const = default;
    SurfaceId surface_of(std::size_t triangle) const {
        return surfaces.empty() ? 0 : surfaces[triangle];
    }
};

struct Spawn {
    Vec3 position;
    float yaw = 0;
    bool operator==(const Spawn&) const = default;
};

enum class VolumeKind : std::uint8_t { trigger, kill };

/// A player is in a volume while its capsule touches the mesh or is enclosed by it.
struct Volume {
    std::string name;
    VolumeKind kind = VolumeKind::trigger;
    Mesh mesh;
    bool operator==(const Volume&) const = default;
};

/// A solid whose centre goes back and forth along a path. `Level::platforms[i]` has the id i + 1.
struct Platform {
    Mesh mesh;               ///< About its centre.
    std::vector<Vec3> path;  ///< At least one point.
    float speed = 0;         ///< Metres a second.
    float spin = 0;          ///< Degrees a second about +Y.
    std::string name;
    bool starts_at_rest = false;  ///< It waits at its first point until a game moves it.
    Label<std::string> label;     ///< Where the rules give it no `name`.
    bool operator==(const Platform&) const = default;
};

enum class PropShape : std::uint8_t { box, sphere, hull };

/// A rigid body as the level has it at the start.
struct PropSpec {
    PropShape shape = PropShape::box;
    Vec3 size{1, 1, 1};        ///< A box's edges; `x` is a sphere's diameter.
    std::vector<Vec3> points;  ///< A hull's, about its centre.
    Vec3 position;             ///< Of its centre.
    Quat rotation;
    float mass = 20;
    float friction = 0.6F;
    std::string name;
    SurfaceId surface = 0;
    Label<std::string> label;  ///< Where the rules give it no `name`.
    bool operator==(const PropSpec&) const = default;
};

/// One face of something solid that can be climbed. On a platform, it is in that platform's axes.
struct Ladder {
    Vec3 foot;      ///< The middle of its lower end,
    Vec3 top;       ///< and of its upper one.
    float yaw = 0;  ///< A climber's facing.
    float width = 0;
    std::uint32_t platform = 0;  ///< An id, or 0 for the fixed level.
    bool operator==(const Ladder&) const = default;
};

/// A named place for a game's script: an empty, a spawn point or a volume. Names may repeat.
struct Marker {
    std::string name;
    Vec3 position;
    float yaw = 0;
    Table properties;
    bool operator==(const Marker&) const = default;
};

/// The triangles of `Level::mesh` from the end of the object before it. Names may repeat.
struct SolidObject {
    std::string name;
    std::uint32_t end = 0;
    bool operator==(const SolidObject&) const = default;
};

/// The names of the parts of an imported level that have none of their own.
struct ObjectNames {
    std::vector<SolidObject> solids;
    /// One for each spawn point, or none if they were found on the floors.
    std::vector<std::string> spawns;
    bool operator==(const ObjectNames&) const = default;
};

/// A cooked level: exact data that needs no importer.
struct Level {
    /// Floats are coarse far from zero, so a distant level is moved there. A place in the level's
    /// file is this plus the place in the simulation.
    std::array<double, 3> origin{};
    Mesh mesh;
    std::vector<Spawn> spawns;  ///< With none, players start above the middle of the level.
    std::vector<Volume> volumes;
    std::vector<Platform> platforms;
    std::vector<PropSpec> props;
    std::vector<Marker> markers;
    std::vector<std::string> surfaces;  ///< Their names.
    std::vector<Ladder> ladders;
    /// Absent in the playground, on a client, and in a file of the first release.
    Label<std::optional<ObjectNames>> objects;
    bool operator==(const Level&) const = default;
};

/// A platform's, a prop's or a volume's name in the level's file, under any rules, or nothing.
template <class Part>
const std::string& object_name(const Part& part) {
    if constexpr (requires { part.label; }) {
        return part.name.empty() ? part.label.value : part.name;
    } else {
        return part.name;
    }
}

/// Empty for 0. It ends in a zero.
inline std::string_view surface_name(const Level& level, SurfaceId surface) {
    return surface == 0 ? "" : std::string_view{level.surfaces.at(surface - 1)};
}

Box bounds_of(const Mesh& mesh);

/// Adds two triangles. The corners go round the edge.
void add_quad(Mesh& mesh, Vec3 a, Vec3 b, Vec3 c, Vec3 d);
void add_box(Mesh& mesh, const Box& box);

/// A box about the origin.
Mesh box_mesh(Vec3 size);

/// Refuses a level past the limits above, or with an index or a number that makes no sense.
Result<> check_level(const Level& level);

}  // namespace footfall
