#include "sim/collision/crowd.hpp"
#include "sim/rules/moves/motion.hpp"
#include "sim/state/fields.hpp"
#include "sim/tick/simulator.hpp"
#include "tools/commands/bench/race/contender.hpp"

namespace footfall::bench {
namespace {

class MoverContender final : public Contender {
public:
    explicit MoverContender(const Workload& workload)
        : scene_{workload.scene},
          solids_{*scene_.level, *scene_.tree, scene_.tick_rate},
          mover_{solids_, scene_.tuning.capsule},
          crowd_{scene_.tuning, scene_.tick_seconds()},
          players_(workload.starts.size()),
          caches_(workload.starts.size()) {
        for (std::size_t i = 0; i < players_.size(); ++i) {
            players_[i].position = workload.starts[i];
            players_[i].height = scene_.tuning.capsule.height;
        }
    }

    void tick(std::span<const Command> commands) override {
        const Tuning& tuning = scene_.tuning;
        const float dt = scene_.tick_seconds();
        crowd_.assemble(players_);
        for (std::size_t i = 0; i < commands.size(); ++i) {
            Player& player = players_[i];
            if (commands[i].presses(Button::jump) && player.grounded) {
                player.grounded = false;
                player.rise_speed = std::sqrt(2 * tuning.jump.gravity * tuning.jump.height);
            }
            const float falling = player.rise_speed - tuning.jump.gravity * dt;
            player.rise_speed =
                player.grounded ? 0 : std::max(falling, -tuning.jump.terminal_speed);

            Vec3 way = with_height(walking_velocity(commands[i], tuning), player.rise_speed) * dt;
            Stance stance = stance_of(player, tuning);
            way = crowd_.hem_in(i, stance, way, mover_.company());
            mover_.vicinity().use(caches_[i]);
            if (mover_.move(stance, way).ceiling) {
                player.rise_speed = 0;
            }
            adopt(player, stance);
        }
    }

    Vec3 position(std::size_t capsule) const override { return players_[capsule].position; }

private:
    Scene scene_;
    Solids solids_;
    Mover mover_;
    Crowd crowd_;
    std::vector<Player> players_;
    std::vector<TriangleCache> caches_;
};

class TickContender final : public Contender {
public:
    explicit TickContender(const Workload& workload)
        : simulator_{workload.scene}, world_{make_world(workload.scene, 1)} {
        for (const Vec3 start : workload.starts) {
            input_.joins.push_back({static_cast<PlayerId>(input_.joins.size() + 1), start});
        }
    }

    void tick(std::span<const Command> commands) override {
        input_.commands.assign(commands.begin(), commands.end());
        simulator_.step(world_, input_);
        input_.joins.clear();
        hash_ = hash_world(world_, scratch_);
    }

    Vec3 position(std::size_t capsule) const override { return world_.players[capsule].position; }

private:
    Simulator simulator_;
    World world_;
    TickInput input_;
    std::vector<std::uint32_t> scratch_;
    std::uint64_t hash_ = 0;
};

}  // namespace

Vec2 walking_velocity(const Command& command, const Tuning& tuning) {
    const Intent intent = intent_of(command, tuning);
    return intent.move * (intent.run ? tuning.move.run_speed : tuning.move.walk_speed);
}

std::unique_ptr<Contender> mover_contender(const Workload& workload) {
    return std::make_unique<MoverContender>(workload);
}

std::unique_ptr<Contender> tick_contender(const Workload& workload) {
    return std::make_unique<TickContender>(workload);
}

}  // namespace footfall::bench
