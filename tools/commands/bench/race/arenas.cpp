#include "tools/commands/bench/race/arenas.hpp"

#include "sim/math/angle.hpp"

namespace footfall::bench {
namespace {

constexpr float room_size = 12;
constexpr float room_height = 5;

/// Three waves, whose slopes add up to about 35 degrees at the steepest.
float hill_height(float x, float z) {
    return 2.0F * sin_cos(7 * x + 20).sin * sin_cos(6 * z).cos +
           0.6F * sin_cos(19 * x + 13 * z).sin + 0.1F * sin_cos(83 * z - 57 * x).sin;
}

void add_room(Mesh& mesh, Vec3 corner) {
    const auto add = [&](Vec3 min, Vec3 max) { add_box(mesh, {corner + min, corner + max}); };
    add({0, -0.2F, 0}, {room_size, 0, room_size});
    add({0, room_height, 0}, {room_size, room_height + 0.2F, room_size});
    for (const float start : {0.0F, 7.5F}) {
        add({start, 0, 0}, {start + 4.5F, room_height, 0.2F});
        add({0, 0, start}, {0.2F, room_height, start + 4.5F});
    }
    for (const float x : {3.0F, 8.5F}) {
        add({x, 0, 8.5F}, {x + 0.5F, room_height, 9});
    }
    for (int step = 0; step < 10; ++step) {
        const auto count = static_cast<float>(step);
        const float inset = 0.28F * count;
        add({2 + inset, 0.18F * count, 2}, {10 - inset, 0.18F * (count + 1), 5});
    }
}

}  // namespace

Level terrain_level(int cells) {
    Level level;
    const auto side = static_cast<std::uint32_t>(cells + 1);
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const float x = static_cast<float>(column) - static_cast<float>(cells) / 2;
            const float z = static_cast<float>(row) - static_cast<float>(cells) / 2;
            level.mesh.vertices.push_back({x, hill_height(x, z), z});
            if (row > 0 && column > 0) {
                const std::uint32_t last = row * side + column;
                level.mesh.triangles.push_back({last - side - 1, last - 1, last});
                level.mesh.triangles.push_back({last - side - 1, last, last - side});
            }
        }
    }
    return level;
}

Level interior_level(int rooms) {
    Level level;
    const float half = static_cast<float>(rooms) * room_size / 2;
    for (int row = 0; row < rooms; ++row) {
        for (int column = 0; column < rooms; ++column) {
            add_room(level.mesh, {static_cast<float>(column) * room_size - half, 0,
                                  static_cast<float>(row) * room_size - half});
        }
    }
    return level;
}

}  // namespace footfall::bench
