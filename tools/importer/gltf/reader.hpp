#pragma once

#include <filesystem>

#include "tools/importer/model.hpp"

namespace footfall::importer::gltf {

/// Reads the bytes of a GLB file, or the text of a glTF file whose buffers are in `folder`.
Model read_gltf(std::string file, const std::filesystem::path& folder, Rules rules);

}  // namespace footfall::importer::gltf
