#include "tools/lib/explore/reach.hpp"

#include <algorithm>

#include "tools/lib/explore/search.hpp"

namespace footfall::explore {

bool can_reach(const Scene& scene, const World& world, PlayerId player, Vec3 place) {
    Search search{scene, {world}, {.player = player}};
    const Archive& archive = search.archive();
    const std::vector<Cell>& cells = archive.cells();
    const auto sees_place = [&](CellId id) { return archive.is_clear(place, cells[id].spot); };
    const auto is_spent = [&](const Cell& cell) {
        return cell.tries >= tries_to_confirm(cells.size());
    };
    for (std::vector<CellId> near; !search.has_way_out(); search.play_round(Focus::all_alike)) {
        archive.gather(place, 1.5F * archive.cell_size(), archive.cell_size() / 2, near);
        if (std::ranges::any_of(near, sees_place)) {
            break;
        }
        if (std::ranges::all_of(cells, is_spent) || search.ticks() >= max_reach_ticks) {
            return false;
        }
    }
    return true;
}

}  // namespace footfall::explore
