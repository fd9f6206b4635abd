#include "client/core/view_changes.hpp"

#include <algorithm>
#include <iterator>

namespace footfall::client {

void ViewChanges::observe(const View& view) {
    shown_.swap(last_shown_);
    shown_.clear();
    for (const Avatar& player : view.players) {
        shown_.push_back({Thing::Kind::player, player.id});
    }
    for (const Projectile& projectile : view.projectiles) {
        if (projectile.id != 0) {
            shown_.push_back({Thing::Kind::projectile, projectile.id});
        }
    }
    for (std::uint32_t index = 0; index < view.props.size(); ++index) {
        if (!std::ranges::binary_search(view.props_out_of_view, index)) {
            shown_.push_back({Thing::Kind::prop, index + 1});
        }
    }
    for (const Rows& kind : view.game.entities) {
        for (const EntityId id : kind.ids) {
            shown_.push_back({Thing::Kind::entity, id});
        }
    }
    std::ranges::sort(shown_);

    entered_.clear();
    left_.clear();
    std::ranges::set_difference(shown_, last_shown_, std::back_inserter(entered_));
    std::ranges::set_difference(last_shown_, shown_, std::back_inserter(left_));
}

}  // namespace footfall::client
