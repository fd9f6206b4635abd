#pragma once

#include "sim/tick/scene.hpp"

namespace footfall::script {

/// The work of `with_script`, for a scene that has no script and for at least one file.
Result<Scene> load_into(const Scene& scene, ScriptFiles files, const ScriptOpener& open);

}  // namespace footfall::script
