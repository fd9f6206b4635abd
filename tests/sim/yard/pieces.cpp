#include "tests/sim/yard/pieces.hpp"

#include <numbers>

namespace footfall::test {

double sine(double degrees) {
    return std::sin(degrees * std::numbers::pi / 180);
}

double cosine(double degrees) {
    return std::cos(degrees * std::numbers::pi / 180);
}

double tangent(double degrees) {
    return sine(degrees) / cosine(degrees);
}

Mesh quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    Mesh mesh;
    add_quad(mesh, a, b, c, d);
    return mesh;
}

Mesh block(Vec3 min, Vec3 max) {
    Mesh mesh;
    add_box(mesh, {min, max});
    return mesh;
}

Mesh flat_floor(float height, float half_size) {
    const float s = half_size;
    return quad({-s, height, -s}, {-s, height, s}, {s, height, s}, {s, height, -s});
}

Mesh wall_at(float z, float half_size) {
    const float s = half_size;
    return quad({-s, -s, z}, {s, -s, z}, {s, s, z}, {-s, s, z});
}

Mesh roof(float height, float from_z, float to_z) {
    return quad({-50, height, from_z}, {50, height, from_z}, {50, height, to_z},
                {-50, height, to_z});
}

Mesh ledge(float height, float from_z) {
    return block({-50, 0, -100}, {50, height, from_z});
}

Mesh ramp(float degrees, float height, float from_z) {
    const float end_z = from_z - std::fabs(height) / static_cast<float>(tangent(degrees));
    return joined(
        {quad({-50, 0, from_z}, {50, 0, from_z}, {50, height, end_z}, {-50, height, end_z}),
         roof(height, end_z)});
}

Mesh incline(float degrees, float half_size) {
    const float s = half_size;
    const float rise = s * static_cast<float>(tangent(degrees));
    return quad({-s, rise, -s}, {-s, -rise, s}, {s, -rise, s}, {s, rise, -s});
}

Mesh stairs(int steps, float rise, float depth, float from_z) {
    Mesh mesh;
    for (int i = 0; i < steps; ++i) {
        const auto step = static_cast<float>(i);
        const float front = from_z - step * depth;
        const float back = i + 1 == steps ? -100 : front - depth;
        add_box(mesh, {{-50, 0, back}, {50, (step + 1) * rise, front}});
    }
    return mesh;
}

Mesh tiles(float size, int count) {
    Mesh mesh;
    for (int row = -count; row < count; ++row) {
        for (int column = -count; column < count; ++column) {
            const float x = static_cast<float>(column) * size;
            const float z = static_cast<float>(row) * size;
            add_quad(mesh, {x, 0, z}, {x, 0, z + size}, {x + size, 0, z + size}, {x + size, 0, z});
        }
    }
    return mesh;
}

Mesh joined(std::initializer_list<Mesh> meshes) {
    Mesh all;
    for (const Mesh& mesh : meshes) {
        const auto first = static_cast<std::uint32_t>(all.vertices.size());
        all.vertices.insert(all.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
        for (const auto& [a, b, c] : mesh.triangles) {
            all.triangles.push_back({first + a, first + b, first + c});
        }
    }
    return all;
}

Mesh rewound(Mesh mesh) {
    for (auto& triangle : mesh.triangles) {
        std::swap(triangle[0], triangle[2]);
    }
    return mesh;
}

Vec3 turned_by(Vec3 point, float yaw) {
    return {static_cast<float>(point.x * cosine(yaw) + point.z * sine(yaw)), point.y,
            static_cast<float>(point.z * cosine(yaw) - point.x * sine(yaw))};
}

Mesh turned_by(Mesh mesh, float yaw) {
    for (Vec3& vertex : mesh.vertices) {
        vertex = turned_by(vertex, yaw);
    }
    return mesh;
}

Mesh moved_by(Mesh mesh, Vec3 offset) {
    for (Vec3& vertex : mesh.vertices) {
        vertex += offset;
    }
    return mesh;
}

}  // namespace footfall::test
