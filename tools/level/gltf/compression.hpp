#pragma once

#include "tools/level/gltf/value.hpp"
#include "tools/level/model.hpp"

namespace footfall::importer::gltf {

inline constexpr std::string_view meshopt_extension = "EXT_meshopt_compression";
inline constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

/// `packing` is a buffer view's extension object. The caller has limited the size that it declares.
std::string unpack_meshopt(const Value& packing, std::string_view bytes);

/// `packing` is a primitive's extension object. Data that claims more triangles than the primitive
/// declares is refused unread. Some vertices may belong to no triangle.
Surface unpack_draco(const Value& packing, std::string_view bytes, std::size_t declared_triangles,
                     bool normalized);

}  // namespace footfall::importer::gltf
