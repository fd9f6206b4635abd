#include "tools/level/gltf/mesh.hpp"

#include <fmt/core.h>

#include "tools/level/gltf/accessor.hpp"
#include "tools/level/gltf/compression.hpp"

namespace footfall::importer::gltf {
namespace {

/// The modes below these draw points and lines.
enum class Mode : std::uint8_t { list = 4, strip, fan };

Mode mode_of(const Value& primitive) {
    const std::uint32_t mode = primitive["mode"].whole(4);
    if (mode > 6) {
        primitive["mode"].reject("must be from 0 to 6");
    }
    return static_cast<Mode>(mode);
}

bool has_faces(const Value& primitive) {
    return mode_of(primitive) >= Mode::list && primitive["attributes"]["POSITION"];
}

std::size_t triangles_in(const Document& document, const Value& primitive) {
    const Mode mode = mode_of(primitive);
    if (!has_faces(primitive)) {
        return 0;
    }
    const Value source =
        primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
    const std::size_t corners = source.item_of(document["accessors"])["count"].whole();
    if (mode != Mode::list) {
        return std::max<std::size_t>(corners, 2) - 2;
    }
    // A count past the limit is the better cause to give.
    if (corners % 3 != 0 && corners <= max_vertices) {
        primitive.reject(
            fmt::format("has {} corners, which is no whole number of triangles", corners));
    }
    return corners / 3;
}

std::vector<Corners> read_triangles(Document& document, const Value& primitive) {
    std::optional<Accessor> indices;
    if (const Value index = primitive["indices"]) {
        if (!indices.emplace(document, index, 1).holds_indices()) {
            index.reject("must name an accessor of unsigned integers");
        }
    }
    const auto corner = [&](std::size_t i) {
        return indices ? static_cast<std::uint32_t>((*indices)[i][0])
                       : static_cast<std::uint32_t>(i);
    };
    const Mode mode = mode_of(primitive);
    std::vector<Corners> triangles(triangles_in(document, primitive));
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        if (mode == Mode::list) {
            triangles[i] = {corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)};
        } else if (mode == Mode::strip) {
            triangles[i] = {corner(i), corner(i + 1 + i % 2), corner(i + 2 - i % 2)};
        } else {
            triangles[i] = {corner(i + 1), corner(i + 2), corner(0)};
        }
    }
    return triangles;
}

void check_corners(const Value& primitive, const std::vector<std::uint32_t>& used,
                   std::size_t vertices) {
    if (!used.empty() && used.back() >= vertices) {
        primitive.reject(fmt::format("has an index out of range: index {} is past its {} vertices",
                                     used.back(), vertices));
    }
}

/// Fills `surface`, and returns the index that each of its vertices has in the file.
std::vector<std::uint32_t> read_primitive(Document& document, const Value& primitive,
                                          Surface& surface) {
    const Value position = primitive["attributes"]["POSITION"];
    const Value accessor = position.item_of(document["accessors"]);
    const auto gather = [&](std::size_t vertices, const auto& vertex) {
        std::vector<std::uint32_t> used = renumber(surface.triangles);
        check_corners(primitive, used, vertices);
        surface.vertices.reserve(used.size());
        for (const std::uint32_t index : used) {
            surface.vertices.push_back(vertex(index));
        }
        return used;
    };
    if (const Value packing = primitive["extensions"][draco_extension]) {
        Surface unpacked =
            unpack_draco(packing, document.view(packing["bufferView"]),
                         triangles_in(document, primitive), accessor["normalized"].flag());
        surface.triangles = std::move(unpacked.triangles);
        return gather(unpacked.vertices.size(),
                      [&](std::size_t i) { return unpacked.vertices[i]; });
    }
    if (!accessor["bufferView"] && !accessor["sparse"]) {
        position.reject("names an accessor with no data; is it compressed in an unknown way?");
    }
    const Accessor positions{document, position, 3};
    surface.triangles = read_triangles(document, primitive);
    return gather(positions.size(), [&](std::size_t i) { return positions.place(i); });
}

void morph(Document& document, const Value& primitive, const Value& weights,
           const std::vector<std::uint32_t>& used, Surface& surface) {
    if (weights.size() > max_morph_weights) {
        weights.reject(fmt::format("has more than {} items", max_morph_weights));
    }
    for (std::size_t target = 0; target < weights.size(); ++target) {
        const double weight = weights.item(target).number();
        const Value index = primitive["targets"].item(target)["POSITION"];
        if (weight == 0 || !index) {
            continue;
        }
        const Accessor offsets{document, index, 3};
        check_corners(index, used, offsets.size());
        for (std::size_t i = 0; i < used.size(); ++i) {
            surface.vertices[i] = surface.vertices[i] + offsets.place(used[i]) * weight;
        }
    }
}

}  // namespace

MeshSize size_of_mesh(const Document& document, const Value& mesh) {
    MeshSize size;
    for (const Value& primitive : mesh["primitives"].items()) {
        size.triangles += triangles_in(document, primitive);
        size.has_faceless_parts |= !has_faces(primitive);
    }
    return size;
}

Surface read_mesh(Document& document, const Value& mesh, const Value& weights) {
    Surface whole;
    for (const Value& primitive : mesh["primitives"].items()) {
        if (triangles_in(document, primitive) == 0) {
            continue;
        }
        Surface piece;
        const std::vector<std::uint32_t> used = read_primitive(document, primitive, piece);
        morph(document, primitive, weights, used, piece);
        for (std::size_t i = 0; i < used.size(); ++i) {
            if (!is_finite(piece.vertices[i])) {
                primitive.reject(
                    fmt::format("has a coordinate that is not finite, in vertex {}", used[i]));
            }
        }
        if (whole.triangles.empty()) {
            whole = std::move(piece);
        } else {
            append(whole, piece, {});
        }
    }
    return whole;
}

}  // namespace footfall::importer::gltf
