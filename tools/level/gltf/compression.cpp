#include "tools/level/gltf/compression.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/core.h>
#include <meshoptimizer.h>

#include "tools/io/text.hpp"

namespace footfall::importer::gltf {
namespace {

using Unpacker = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);

/// Null unless the conditions hold that the library asserts.
Unpacker unpacker_for(std::string_view mode, std::size_t count, std::size_t stride) {
    const bool index_sized = stride == 2 || stride == 4;
    if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) {
        return meshopt_decodeVertexBuffer;
    }
    if (mode == "TRIANGLES" && index_sized && count % 3 == 0) {
        return meshopt_decodeIndexBuffer;
    }
    if (mode == "INDICES" && index_sized) {
        return meshopt_decodeIndexSequence;
    }
    return nullptr;
}

void undo_filter(const Value& filter, std::string& bytes, std::size_t count, std::size_t stride) {
    const std::string_view name = filter.text("NONE");
    if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (name == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (name == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (name != "NONE") {
        filter.reject(fmt::format("cannot be {} at a stride of {}", io::in_quotes(name), stride));
    }
}

/// Draco allocates for the counts that follow its header before it reads what they count.
bool counts_fit(draco::DecoderBuffer buffer, std::size_t declared_triangles) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        header.version_major != 2 || header.version_minor != 2) {
        return false;
    }
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder{}.DecodeGeometryMetadata(&buffer, &metadata)) {
        return false;
    }
    std::uint8_t traversal = 0;
    std::uint32_t points = 0;
    std::uint32_t faces = 0;
    const bool read =
        header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
            ? draco::DecodeVarint(&faces, &buffer) && draco::DecodeVarint(&points, &buffer)
            : buffer.Decode(&traversal) && draco::DecodeVarint(&points, &buffer) &&
                  draco::DecodeVarint(&faces, &buffer);
    return read && faces <= declared_triangles && points <= max_vertices;
}

}  // namespace

std::string unpack_meshopt(const Value& packing, std::string_view bytes) {
    const std::size_t count = packing["count"].whole();
    const std::size_t stride = packing["byteStride"].whole();
    const std::string_view mode = packing["mode"].text();
    const Unpacker decode = unpacker_for(mode, count, stride);
    if (decode == nullptr) {
        packing.reject(fmt::format("cannot have the mode {} with {} elements of {} bytes",
                                   io::in_quotes(mode), count, stride));
    }
    // At best, the format keeps 64 bytes in one.
    if (count * stride > 64 * bytes.size()) {
        packing.reject("declares more than its data can hold");
    }
    std::string unpacked(count * stride, '\0');
    if (decode(unpacked.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()),
               bytes.size()) != 0) {
        packing.reject("holds damaged data");
    }
    undo_filter(packing["filter"], unpacked, count, stride);
    return unpacked;
}

Surface unpack_draco(const Value& packing, std::string_view bytes, std::size_t declared_triangles,
                     bool normalized) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    if (!counts_fit(buffer, declared_triangles)) {
        packing.reject("is not Draco 2.2 data of the size that its primitive declares");
    }
    auto decoded = draco::Decoder{}.DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        packing.reject("holds damaged data: " + decoded.status().error_msg_string());
    }
    const std::unique_ptr<draco::Mesh> mesh = std::move(decoded).value();
    const Value id = packing["attributes"]["POSITION"];
    if (mesh->GetAttributeByUniqueId(id.whole()) == nullptr) {
        id.reject("names no attribute of the Draco data");
    }
    draco::PointAttribute& positions = *mesh->attribute(mesh->GetAttributeIdByUniqueId(id.whole()));
    positions.set_normalized(normalized);

    Surface surface;
    for (draco::PointIndex point{0}; point < mesh->num_points(); ++point) {
        std::array<double, 3> place{};
        const draco::AttributeValueIndex index = positions.mapped_index(point);
        if (index.value() >= positions.size() || !positions.ConvertValue(index, 3, place.data())) {
            packing.reject("holds a damaged position");
        }
        surface.vertices.push_back({place[0], place[1], place[2]});
    }
    for (draco::FaceIndex index{0}; index < mesh->num_faces(); ++index) {
        const draco::Mesh::Face& face = mesh->face(index);
        surface.triangles.push_back({face[0].value(), face[1].value(), face[2].value()});
    }
    return surface;
}

}  // namespace footfall::importer::gltf
