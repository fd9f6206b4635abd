#include "tools/importer/gltf/support.hpp"

#include "tools/importer/gltf/compression.hpp"
#include "tools/importer/refusal.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer::gltf {
namespace {

bool is_known_extension(std::string_view name) {
    constexpr auto about_other_things = std::to_array<std::string_view>(
        {"KHR_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_", "KHR_lights_",
         "EXT_lights_", "KHR_xmp", "KHR_node_visibility", "KHR_node_hoverability",
         "KHR_node_selectability", "KHR_animation_pointer", "GODOT_single_root"});
    return name == draco_extension || name == meshopt_extension || name == khr_meshopt_extension ||
           name == "KHR_mesh_quantization" || name == "EXT_mesh_gpu_instancing" ||
           std::ranges::any_of(about_other_things,
                               [&](auto family) { return name.starts_with(family); });
}

}  // namespace

void check_compatibility(const Document& document) {
    const std::string_view version = document["asset"]["version"].text();
    const std::string_view needed = document["asset"]["minVersion"].text("2.0");
    if (!version.starts_with("2.") || needed != "2.0") {
        refuse("it is glTF {}; export glTF 2.0", io::in_quotes(needed == "2.0" ? version : needed));
    }
    for (const Value& extension : document["extensionsRequired"].items()) {
        if (!is_known_extension(extension.text())) {
            refuse("it requires the unknown extension {}; export it without that",
                   io::in_quotes(extension.text()));
        }
    }
}

std::string_view generator_of(const Document& document) {
    const Value name = document["asset"]["generator"];
    return name.is_text() ? name.text() : "";
}

/// Godot exports its collision shapes in these extensions.
std::size_t count_physics_shapes(const Document& document) {
    const Value extensions = document["extensions"];
    return extensions["OMI_physics_shape"]["shapes"].size() +
           extensions["OMI_collider"]["colliders"].size() +
           extensions["KHR_implicit_shapes"]["shapes"].size();
}

}  // namespace footfall::importer::gltf
