#pragma once

// Parts to build a test's level from. A player at the origin with yaw 0 faces them, toward -Z.

#include <initializer_list>

#include "sim/state/level.hpp"

namespace footfall::test {

Mesh quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
Mesh block(Vec3 min, Vec3 max);
Mesh flat_floor(float height = 0, float half_size = 200);

/// Of no thickness, across the way at `z`.
Mesh wall_at(float z, float half_size = 200);

/// Of no thickness, from `from_z` to `to_z`.
Mesh roof(float height, float from_z, float to_z = -100);

/// Solid from the floor up to `height`, from `from_z` on.
Mesh ledge(float height, float from_z);

/// Leaves the height 0 at `from_z` and reaches `height`, where a flat top follows. A negative
/// height goes down.
Mesh ramp(float degrees, float height, float from_z);

/// One plane through the origin that rises toward -Z.
Mesh incline(float degrees, float half_size = 50);

/// With a landing after the last step.
Mesh stairs(int steps, float rise, float depth, float from_z);

/// A flat floor of squares, each cut into two triangles.
Mesh tiles(float size, int count);

Mesh joined(std::initializer_list<Mesh> meshes);
Mesh rewound(Mesh mesh);
Mesh turned_by(Mesh mesh, float yaw);
Mesh moved_by(Mesh mesh, Vec3 offset);

// libm, which the simulation does not use, for the expected values.
double sine(double degrees);
double cosine(double degrees);
double tangent(double degrees);

/// Where a point goes when the whole level is `turned_by` a yaw.
Vec3 turned_by(Vec3 point, float yaw);

}  // namespace footfall::test
