#include "nav/navigators.hpp"

#include <thread>
#include <utility>

#include "nav/follow/follower.hpp"
#include "nav/mesh_cache.hpp"

namespace footfall::nav {
namespace {

/// What the navigators of one factory share.
struct Workshop {
    std::shared_ptr<MeshCache> meshes;
    UntilBuilt until_built = UntilBuilt::wait;
    std::vector<std::weak_ptr<Pathfinder>> pathfinders;
    std::string last_failure;

    std::shared_ptr<Pathfinder> pathfinder_for(const std::shared_ptr<const NavMesh>& mesh) {
        std::erase_if(pathfinders, [](const auto& one) { return one.expired(); });
        for (const std::weak_ptr<Pathfinder>& one : pathfinders) {
            if (one.lock()->mesh == mesh) {
                return one.lock();
            }
        }
        auto made = std::make_shared<Pathfinder>(mesh);
        pathfinders.push_back(made);
        return made;
    }
};

/// Gets the mesh for its player's class, and leaves the rest to a `Follower`.
class MeshNavigator final : public Navigator {
public:
    explicit MeshNavigator(std::shared_ptr<Workshop> workshop) : workshop_{std::move(workshop)} {}

    std::optional<BotStep> step(const Scene& scene, const World& world, const Player& self,
                                const Errand& errand, Random& random,
                                ScriptOutput& output) override {
        const bool waits = workshop_->until_built == UntilBuilt::wait;
        if (level_ != scene.level || player_class_ != self.player_class) {
            level_ = scene.level;
            player_class_ = self.player_class;
            follower_.reset();
            pending_ = workshop_->meshes->request(scene, player_class_,
                                                  waits ? std::thread::hardware_concurrency() : 1);
        }
        if (pending_.valid() &&
            (waits || pending_.wait_for(std::chrono::seconds{0}) == std::future_status::ready)) {
            take_mesh(world.tick, output);
        }
        return follower_ ? follower_->step(scene, world, self, errand, random) : std::nullopt;
    }

private:
    void take_mesh(std::uint64_t tick, ScriptOutput& output) {
        const Result<std::shared_ptr<const NavMesh>> mesh = std::exchange(pending_, {}).get();
        if (mesh) {
            follower_.emplace(workshop_->pathfinder_for(*mesh));
        } else if (workshop_->last_failure != mesh.error().message) {
            workshop_->last_failure = mesh.error().message;
            output.failures.push_back(
                {.tick = tick, .message = "bots plan no routes: " + mesh.error().message});
            ++output.failure_count;
        }
    }

    std::shared_ptr<Workshop> workshop_;
    std::shared_ptr<const Level> level_;
    std::uint8_t player_class_ = 0;
    PendingMesh pending_;
    std::optional<Follower> follower_;
};

}  // namespace

std::shared_ptr<MeshCache> make_mesh_cache() {
    return std::make_shared<MeshCache>();
}

NavigatorFactory navigators(std::shared_ptr<MeshCache> meshes, UntilBuilt until_built) {
    return [workshop = std::make_shared<Workshop>(Workshop{std::move(meshes), until_built})] {
        return std::make_unique<MeshNavigator>(workshop);
    };
}

}  // namespace footfall::nav
