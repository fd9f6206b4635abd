#include "tools/importer/gltf/mesh.hpp"

#include <fmt/format.h>

#include "tools/importer/gltf/skin.hpp"

namespace footfall::importer::gltf {
namespace {

void morph(const Primitive& primitive, const Value& weights, std::vector<Place>& vertices) {
    const Value targets = primitive.json()["targets"];
    for (std::size_t target = 0; target < weights.size(); ++target) {
        const double weight = weights.item(target).number();
        const Value index = targets.item(target)["POSITION"];
        if (weight != 0 && index) {
            primitive.read_accessor(index, 3, [&](std::size_t i, const Element& offset) {
                vertices[i] = vertices[i] + place_of(offset) * weight;
            });
        }
    }
}

Surface surface_of(Primitive primitive, const Pose& pose) {
    std::vector<Place> vertices(primitive.vertex_count());
    primitive.read("POSITION", 3,
                   [&](std::size_t i, const Element& element) { vertices[i] = place_of(element); });
    morph(primitive, pose.weights, vertices);
    if (pose.joints) {
        apply_skin(primitive, *pose.joints, vertices);
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        if (!is_finite(vertices[i])) {
            primitive.json().reject(fmt::format("has a coordinate that is not finite, in vertex {}",
                                                primitive.index_in_file(i)));
        }
    }
    return {std::move(vertices), primitive.take_triangles()};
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

Surface read_mesh(Document& document, const Value& mesh, const Pose& pose) {
    Surface whole;
    for (const Value& primitive : mesh["primitives"].items()) {
        document.spend(accessor_work + pose.weights.size() * json_item_work, primitive);
        if (triangles_in(document, primitive) == 0) {
            continue;
        }
        Surface piece = surface_of({document, primitive}, pose);
        if (whole.triangles.empty()) {
            whole = std::move(piece);
        } else {
            append(whole, piece, {});
        }
    }
    return whole;
}

}  // namespace footfall::importer::gltf
