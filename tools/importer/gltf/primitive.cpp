#include "tools/importer/gltf/primitive.hpp"

#include <fmt/format.h>

#include "sim/text/plural.hpp"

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

}  // namespace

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
        primitive.reject(fmt::format("has {}, which is no whole number of triangles",
                                     quantity(corners, "corner")));
    }
    return corners / 3;
}

Primitive::Primitive(Document& document, Value json) : document_{document}, json_{std::move(json)} {
    if (const Value packing = json_["extensions"][draco_extension]) {
        triangles_ = draco_.emplace(document, packing, triangles_in(document, json_)).triangles();
    } else {
        triangles_ = read_triangles(document, json_);
    }
    used_ = renumber(triangles_);
}

void Primitive::check_vertex_count(std::size_t count) const {
    if (!used_.empty() && used_.back() >= count) {
        json_.reject(fmt::format("has an index out of range: index {} is past its {}", used_.back(),
                                 quantity(count, "vertex", "vertices")));
    }
}

void Primitive::read(std::string_view attribute, std::size_t width, const Visitor& visit) const {
    const Value index = json_["attributes"][attribute];
    const Value accessor = index.item_of(document_["accessors"]);
    if (const Value id = json_["extensions"][draco_extension]["attributes"][attribute]) {
        check_vertex_count(draco_->vertex_count());
        document_.spend(used_.size() + accessor_work, index);
        const auto element = draco_->attribute(id, accessor["normalized"].flag());
        for (std::size_t i = 0; i < used_.size(); ++i) {
            visit(i, element(used_[i]));
        }
    } else if (accessor["bufferView"] || accessor["sparse"]) {
        read_accessor(index, width, visit);
    } else {
        index.reject("names an accessor with no data; is it compressed in an unknown way?");
    }
}

void Primitive::read_accessor(const Value& index, std::size_t width, const Visitor& visit) const {
    const Accessor accessor{document_, index, width};
    check_vertex_count(accessor.size());
    document_.spend(used_.size() * accessor.work_per_element(), index);
    for (std::size_t i = 0; i < used_.size(); ++i) {
        visit(i, accessor[used_[i]]);
    }
}

}  // namespace footfall::importer::gltf
