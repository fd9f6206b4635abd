#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/tick/level_match.hpp"
#include "sim/tick/scene.hpp"

namespace footfall {

/// Takes worlds from one scene to an edited one, for a reload or for a test of old keyframes.
///
/// Fields, kinds of entity, classes, weapons, moves, props and platforms are matched by name, and
/// what is new starts at its default. Players keep their places, on a platform if they ride one. A
/// prop keeps its pose unless the edit moved it. Whatever has the same surroundings as before is
/// left exactly as it is; the rest is freed from new solids, or falls where its floor has gone.
class SceneChange {
public:
    /// The scenes have the same tick rate.
    SceneChange(Scene from, Scene to);
    ~SceneChange();
    SceneChange(SceneChange&&) noexcept;
    SceneChange& operator=(SceneChange&&) noexcept;

    /// The world passes `check_world` for the old scene, and afterwards for the new one. Returns
    /// what could not be kept, such as "the match's field `score`", sorted and each once.
    std::vector<std::string> apply(World& world);

    const LevelMatch& match() const;

private:
    class Carrier;
    std::unique_ptr<Carrier> carrier_;
};

/// One line for a log, with the first few of what `SceneChange::apply` returned.
std::string describe_losses(const std::vector<std::string>& losses);

}  // namespace footfall
