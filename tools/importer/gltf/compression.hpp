#pragma once

#include <functional>

#include "tools/importer/gltf/accessor.hpp"
#include "tools/importer/model.hpp"

namespace draco {
class Mesh;
}

namespace footfall::importer::gltf {

inline constexpr std::string_view meshopt_extension = "EXT_meshopt_compression";
inline constexpr std::string_view khr_meshopt_extension = "KHR_meshopt_compression";
inline constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

/// `packing` is a buffer view's extension object. The caller has limited the size that it declares.
std::string unpack_meshopt(const Value& packing, std::string_view bytes);

/// A primitive's Draco data, decoded. Some vertices may belong to no triangle.
class DracoMesh {
public:
    /// `packing` is the primitive's extension object. Data that claims more triangles than the
    /// primitive declares is refused unread.
    DracoMesh(Document& document, const Value& packing, std::size_t declared_triangles);

    std::size_t vertex_count() const;
    std::vector<Corners> triangles() const;

    /// Gives each vertex's value of the attribute with this id, for as long as this object lasts.
    std::function<Element(std::uint32_t vertex)> attribute(const Value& id, bool normalized) const;

private:
    std::shared_ptr<draco::Mesh> mesh_;
};

}  // namespace footfall::importer::gltf
