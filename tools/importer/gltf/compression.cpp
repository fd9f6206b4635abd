#include "tools/importer/gltf/compression.hpp"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/format.h>
#include <meshoptimizer.h>

#include "sim/text/plural.hpp"
#include "tools/importer/gltf/meshopt_attributes.hpp"
#include "tools/lib/io/text.hpp"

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
    } else if (name == "COLOR") {
        filter.reject("is for colours, and this view holds geometry");
    } else if (name != "NONE") {
        filter.reject(fmt::format("cannot be {} at a stride of {}", io::in_quotes(name), stride));
    }
}

struct DracoCounts {
    bool sequential = false;
    std::uint32_t points = 0;
    std::uint32_t faces = 0;
};

/// Draco allocates for the counts that follow its header before it reads what they count.
std::optional<DracoCounts> counts_of(draco::DecoderBuffer buffer) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        header.version_major != 2 || header.version_minor != 2 ||
        header.encoder_method > draco::MESH_EDGEBREAKER_ENCODING) {
        return std::nullopt;
    }
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder{}.DecodeGeometryMetadata(&buffer, &metadata)) {
        return std::nullopt;
    }
    DracoCounts counts{.sequential = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING};
    const auto read = [&](std::uint32_t& count) { return draco::DecodeVarint(&count, &buffer); };
    std::uint8_t traversal = 0;
    const bool whole = counts.sequential
                           ? read(counts.faces) && read(counts.points)
                           : buffer.Decode(&traversal) && read(counts.points) && read(counts.faces);
    return whole ? std::optional{counts} : std::nullopt;
}

constexpr std::uint64_t max_draco_numbers = max_unpacked_bytes / sizeof(float);

/// In all the attributes together.
std::uint64_t numbers_in(const draco::PointCloud& points) {
    std::uint64_t components = 0;
    for (int i = 0; i < points.num_attributes(); ++i) {
        components += static_cast<std::uint8_t>(points.attribute(i)->num_components());
    }
    return components * points.num_points();
}

/// Stops once the attributes' sizes are known, if they are too large: a few bytes can declare any
/// number of attributes, each of 255 components.
template <class Decoder>
class Bounded : public Decoder {
    bool DecodeAllAttributes() override {
        return numbers_in(*this->point_cloud()) <= max_draco_numbers &&
               Decoder::DecodeAllAttributes();
    }
};

}  // namespace

std::string unpack_meshopt(const Value& packing, std::string_view bytes) {
    const std::size_t count = packing["count"].whole();
    const std::size_t stride = packing["byteStride"].whole();
    const std::string_view mode = packing["mode"].text();
    const Unpacker decode = unpacker_for(mode, count, stride);
    if (decode == nullptr) {
        packing.reject(fmt::format("cannot have the mode {} with {} of {}", io::in_quotes(mode),
                                   quantity(count, "element"), quantity(stride, "byte")));
    }
    const bool version_1 = mode == "ATTRIBUTES" && is_version_1_attributes(bytes);
    // At best, the format keeps so many bytes in one.
    if (count * stride > (version_1 ? 1024 : 64) * bytes.size()) {
        packing.reject("declares more than its data can hold");
    }
    std::string unpacked(count * stride, '\0');
    const auto* octets = reinterpret_cast<const unsigned char*>(bytes.data());
    if (version_1 ? !unpack_version_1_attributes(bytes, stride, unpacked)
                  : decode(unpacked.data(), count, stride, octets, bytes.size()) != 0) {
        packing.reject("holds damaged data");
    }
    undo_filter(packing["filter"], unpacked, count, stride);
    return unpacked;
}

DracoMesh::DracoMesh(Document& document, const Value& packing, std::size_t declared_triangles)
    : mesh_{std::make_shared<draco::Mesh>()} {
    const std::string_view bytes = document.view(packing["bufferView"]);
    document.spend(bytes.size() / 4 + 10 * accessor_work, packing);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const std::optional<DracoCounts> counts = counts_of(buffer);
    if (!counts || counts->faces > declared_triangles || counts->points > max_vertices) {
        packing.reject("is not Draco 2.2 data of the size that its primitive declares");
    }
    document.spend(counts->points, packing);

    const draco::Status status =
        counts->sequential
            ? Bounded<draco::MeshSequentialDecoder>{}.Decode({}, &buffer, mesh_.get())
            : Bounded<draco::MeshEdgebreakerDecoder>{}.Decode({}, &buffer, mesh_.get());
    if (numbers_in(*mesh_) > max_draco_numbers) {
        packing.reject(
            fmt::format("unpacks to more than the limit of {} MiB", max_unpacked_bytes >> 20U));
    }
    if (!status.ok()) {
        packing.reject("holds damaged data: " + status.error_msg_string());
    }
    document.spend(numbers_in(*mesh_), packing);
}

std::size_t DracoMesh::vertex_count() const {
    return mesh_->num_points();
}

std::vector<Corners> DracoMesh::triangles() const {
    std::vector<Corners> triangles;
    triangles.reserve(mesh_->num_faces());
    for (draco::FaceIndex index{0}; index < mesh_->num_faces(); ++index) {
        const draco::Mesh::Face& face = mesh_->face(index);
        triangles.push_back({face[0].value(), face[1].value(), face[2].value()});
    }
    return triangles;
}

std::function<Element(std::uint32_t)> DracoMesh::attribute(const Value& id, bool normalized) const {
    const int number = mesh_->GetAttributeIdByUniqueId(id.whole());
    if (number < 0) {
        id.reject("names no attribute of the Draco data");
    }
    draco::PointAttribute* values = mesh_->attribute(number);
    values->set_normalized(normalized);
    return [values, id](std::uint32_t vertex) {
        Element element{};
        const draco::AttributeValueIndex index = values->mapped_index(draco::PointIndex{vertex});
        if (index.value() >= values->size() || !values->ConvertValue(index, 4, element.data())) {
            id.reject("names an attribute that is damaged");
        }
        return element;
    };
}

}  // namespace footfall::importer::gltf
