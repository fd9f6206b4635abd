#pragma once

// What a glTF file may hold that Footfall does not read.

#include "tools/importer/gltf/document.hpp"

namespace footfall::importer::gltf {

/// Refuses a version or a required extension that could change the geometry.
void check_compatibility(const Document& document);

/// The program that wrote the file, or nothing.
std::string_view generator_of(const Document& document);

std::size_t count_physics_shapes(const Document& document);

}  // namespace footfall::importer::gltf
