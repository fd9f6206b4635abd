#pragma once

#include <memory>
#include <optional>

#include "client/core/view.hpp"
#include "sim/collision/solids.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::client {

/// The level, its platforms and its props where a view has them, for questions about the picture.
/// They are made for the first question.
class ShownSolids {
public:
    const Solids& in(const View& view, const Scene& scene) {
        if (!scene_ || scene_->level != scene.level) {
            scene_ = scene;
            solids_ = std::make_unique<Solids>(*scene.level, *scene.tree, scene.tick_rate);
        }
        solids_->show(view.platforms, view.props);
        return *solids_;
    }

private:
    std::optional<Scene> scene_;  ///< Keeps alive what the solids refer to.
    std::unique_ptr<Solids> solids_;
};

}  // namespace footfall::client
