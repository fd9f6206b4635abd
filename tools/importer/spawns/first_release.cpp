#include "tools/importer/spawns/first_release.hpp"

#include "tools/importer/spawns/backdrop.hpp"

namespace footfall::importer::legacy {
namespace {

void join_by_rays(Survey& survey, const LevelTree& tree, const CapsuleTuning& capsule) {
    const Vec3 lift = upward(capsule.step_height + 0.05F * survey.cell);
    const std::array ways{survey.neighbours({0, 1}), survey.neighbours({1, 0})};
    for (std::size_t index = 0; index < survey.tiles.size(); ++index) {
        Tile& tile = survey.tiles[index];
        for (const auto& neighbours : ways) {
            for (Tile& other : neighbours[index]) {
                if (!tree.raycast(tile.position + lift, other.position + lift)) {
                    ++tile.links;
                    ++other.links;
                    survey.tiles[survey.floor_of(other.floor)].floor = survey.floor_of(index);
                }
            }
        }
    }
    survey.settle_floors();
}

std::vector<FloorPoint> large_floors(const LevelTree& tree, const CapsuleTuning& capsule,
                                     std::span<const Box> deadly, const SurveyArea& area) {
    Survey survey = survey_tiles(tree, capsule, deadly, area);
    const std::vector<Tile>& tiles = survey.tiles;
    if (tiles.empty()) {
        return {};
    }
    join_by_rays(survey, tree, capsule);

    struct Tally {
        double worth = 0;
        double tiles = 0;
    };
    std::vector<Tally> floors(tiles.size());
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        floors[tiles[index].floor].worth +=
            worth_of(tiles, index, [](const Tile&) { return true; });
        floors[tiles[index].floor].tiles += 1;
    }
    const Tally best = std::ranges::max(floors, {}, &Tally::worth);
    std::vector<FloorPoint> points;
    for (const Tile& tile : tiles) {
        const Tally& floor = floors[tile.floor];
        if (floor.worth >= best.worth / 3 &&
            floor.worth / floor.tiles >= 0.7 * best.worth / best.tiles) {
            points.push_back({tile.position, tile.links >= 4});
        }
    }
    return points;
}

}  // namespace

std::vector<FloorPoint> played_floors(const LevelTree& tree, const CapsuleTuning& capsule,
                                      std::span<const Box> deadly, std::span<const Box> movers) {
    constexpr std::size_t least_arena_points = 128;
    if (const std::optional<float> sea = sea_height(tree, movers, capsule)) {
        std::vector<FloorPoint> above = large_floors(tree, capsule, deadly, {.lowest = *sea});
        if (above.size() >= least_arena_points) {
            return above;
        }
    }
    return large_floors(tree, capsule, deadly, {});
}

}  // namespace footfall::importer::legacy
