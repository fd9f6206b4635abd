#pragma once

#include "sim/bots/navigator.hpp"

namespace footfall::nav {

class MeshCache;

/// One for all who play the same scenes.
std::shared_ptr<MeshCache> make_mesh_cache();

/// What a bot does while its navmesh is being built.
enum class UntilBuilt : std::uint8_t {
    wait,           ///< So that a match does not depend on timing.
    head_straight,  ///< So that no tick is late.
};

/// Makes navigators that follow paths on the cache's meshes. They share their working space, so the
/// factory, its copies and all that they make serve one thread at a time.
NavigatorFactory navigators(std::shared_ptr<MeshCache> meshes, UntilBuilt until_built);

}  // namespace footfall::nav
