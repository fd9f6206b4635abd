#pragma once

// Version 1 of meshopt's ATTRIBUTES mode, which KHR_meshopt_compression added. No Debian release
// has a meshoptimizer that decodes it, so this follows Appendix A of the extension's specification.

#include <span>
#include <string_view>

namespace footfall::importer::gltf {

bool is_version_1_attributes(std::string_view packed);

/// Fills `unpacked`, whose elements have `stride` bytes: a multiple of 4, up to 256. False if the
/// data is damaged.
bool unpack_version_1_attributes(std::string_view packed, std::size_t stride,
                                 std::span<char> unpacked);

}  // namespace footfall::importer::gltf
