#pragma once

// Engines disagree on which of an object's axes is forward. A level says which it is from with an
// empty named `engine_unity` or the like, so that no command needs a flag for it.

#include <string_view>

#include "tools/importer/model.hpp"

namespace footfall::importer::gltf {

/// Turns the frames of spawn points, volumes and empties so that their -Z is the named engine's
/// forward. If none is named, warns when the file's `generator` is one with another forward.
/// Refuses a level that names two engines.
void face_as_in_engine(Model& model, std::string_view generator);

}  // namespace footfall::importer::gltf
