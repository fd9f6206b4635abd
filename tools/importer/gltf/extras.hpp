#pragma once

#include "tools/importer/gltf/document.hpp"
#include "tools/importer/model.hpp"

namespace footfall::importer::gltf {

/// The custom properties of a platform or a prop. Those of its node beat those of its mesh, which
/// may be absent. Keys with no meaning here are some other tool's, and are left alone.
Settings read_settings(Document& document, const Value& node, const Value& mesh, Role role,
                       Rules rules);

/// Warns of each custom property that is nearly one that an object of this name could have.
void check_properties(const Value& node, const Value& mesh, std::string_view name,
                      std::vector<std::string>& warnings);

/// A node's surface and ladder, which are its parent's unless it has its own.
Finish read_finish(Model& model, const Value& node, const Value& mesh, Finish inherited);

}  // namespace footfall::importer::gltf
