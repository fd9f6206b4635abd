#pragma once

#include <algorithm>
#include <filesystem>
#include <map>

#include "tools/importer/gltf/value.hpp"

namespace footfall::importer::gltf {

/// Of all that one file's meshopt buffer views unpack to, and of each Draco mesh.
inline constexpr std::uint64_t max_unpacked_bytes = std::uint64_t{512} << 20U;

/// Any number of a file's parts may name the same data, so its size does not bound the time to read
/// it; this does. The unit is the work of reading one element of an accessor.
inline constexpr std::uint64_t max_reading_work = 250'000'000;
inline constexpr std::uint64_t json_item_work = 30;
inline constexpr std::uint64_t accessor_work = 250;  ///< To find it and check it.

/// A glTF or GLB file's JSON and bytes. A buffer is read only when geometry needs it, so textures
/// may be missing.
class Document {
public:
    /// External buffers are relative to `folder`.
    Document(std::string file, std::filesystem::path folder);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// A member of the top object.
    Value operator[](std::string_view key) const { return Value{json_.get(), ""}[key]; }

    /// The bytes of the buffer view that `index` names, unpacked. They last as long as this object.
    std::string_view view(const Value& index);

    /// Call it before the work. Past `max_reading_work` it refuses the file, and names `part`.
    void spend(std::uint64_t work, const Value& part);

private:
    std::string_view split_glb();
    std::string_view buffer(const Value& index);
    std::string_view slice(const Value& range);
    std::string read_uri(const Value& uri);

    std::string file_;
    std::filesystem::path folder_;
    std::shared_ptr<const nlohmann::json> json_;
    std::optional<std::string_view> binary_chunk_;
    std::map<std::size_t, std::string> buffers_;
    std::map<std::size_t, std::string> unpacked_views_;
    bool requires_khr_meshopt_ = false;
    std::uint64_t external_bytes_ = 0;
    std::uint64_t unpacked_bytes_ = 0;
    std::uint64_t work_left_ = max_reading_work;
};

/// glTF is little-endian, as is every platform that Footfall supports.
template <class Number>
Number load_number(const char* bytes) {
    Number number{};
    std::copy_n(bytes, sizeof number, reinterpret_cast<char*>(&number));
    return number;
}

}  // namespace footfall::importer::gltf
