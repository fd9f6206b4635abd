#include <algorithm>
#include <future>

#include "nav/bake/link_search.hpp"
#include "nav/bake/tile.hpp"
#include "nav/navmesh.hpp"

namespace footfall::nav {
namespace {

using BakedTiles = std::vector<std::unique_ptr<BakedTile>>;

bool is_cancelled(const BuildOptions& options) {
    return options.cancelled != nullptr && *options.cancelled;
}

/// Calls `work(i)` for each i below `count`, on the build's threads.
Result<> for_each_tile(std::size_t count, const BuildOptions& options, const auto& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&] {
        for (std::size_t i = next++; i < count && !is_cancelled(options); i = next++) {
            work(i);
        }
    };
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < std::min<std::size_t>(count, options.threads); ++i) {
        others.push_back(std::async(std::launch::async, take_turns));
    }
    take_turns();
    for (std::future<void>& other : others) {
        other.get();
    }
    return is_cancelled(options) ? fail("the navmesh is no longer wanted") : Result<>{};
}

Result<BakedTiles> bake_tiles(const TileSource& source, const BuildOptions& options) {
    std::vector<Result<std::unique_ptr<BakedTile>>> results(source.layout.tiles.size());
    const Result<> done = for_each_tile(results.size(), options, [&](std::size_t i) {
        results[i] = bake_tile(source, source.layout.tiles[i]);
    });
    if (!done) {
        return fail(done.error());
    }
    BakedTiles baked;
    for (Result<std::unique_ptr<BakedTile>>& result : results) {
        if (!result) {
            return fail(result.error());
        }
        if (*result) {
            baked.push_back(std::move(*result));
        }
    }
    return baked;
}

Result<std::shared_ptr<const NavMesh>> mesh_of(const TileSource& source, const BakedTiles& baked) {
    Result<std::unique_ptr<Tiles>> tiles = join_tiles(source, baked);
    if (!tiles) {
        return fail(tiles.error());
    }
    std::vector<Link> links;
    for (const std::unique_ptr<BakedTile>& tile : baked) {
        links.insert(links.end(), tile->links.begin(), tile->links.end());
    }
    return std::make_shared<const NavMesh>(std::move(*tiles), std::move(links));
}

}  // namespace

/// Links are sought on a mesh with none. Detour keeps them in the tiles, which are then joined
/// anew.
Result<std::shared_ptr<const NavMesh>> build_navmesh(const Scene& scene,
                                                     const BuildOptions& options) {
    const CapsuleTuning& capsule = scene.tuning_of(options.player_class).capsule;
    TileSource source{*scene.tree,
                      capsule,
                      {},
                      lay_out(*scene.tree, scene.level->spawns, capsule),
                      scene.level->origin};
    for (const Volume& volume : scene.level->volumes) {
        if (volume.kind == VolumeKind::kill) {
            source.kill_volumes.emplace_back(volume.mesh);
        }
    }
    const Result<BakedTiles> baked = bake_tiles(source, options);
    if (!baked) {
        return fail(baked.error());
    }
    Result<std::shared_ptr<const NavMesh>> ground = mesh_of(source, *baked);
    if (!ground || !options.links) {
        return ground;
    }
    const LinkSearch search{scene, options, **ground};
    const Result<> done = for_each_tile(baked->size(), options, [&](std::size_t i) {
        BakedTile& tile = *(*baked)[i];
        tile.links = search.links_from(i, room_in_a_tile(baked->size()) - tile.polygons.npolys);
    });
    return done.and_then([&] { return mesh_of(source, *baked); });
}

}  // namespace footfall::nav
