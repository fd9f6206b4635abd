#include "sim/bots/pilot.hpp"

#include <algorithm>
#include <utility>

#include "sim/math/angle.hpp"

namespace footfall {
namespace {

constexpr float look_turn_rate = 540;  // Degrees a second.

template <class Item>
void append_up_to(std::vector<Item>& to, const std::vector<Item>& from, std::size_t limit) {
    for (std::size_t i = 0; i < from.size() && to.size() < limit; ++i) {
        to.push_back(from[i]);
    }
}

const Player* living_foe(const World& world, const Player& self, PlayerId id) {
    const Player* foe = id != self.id ? find_player(world, id) : nullptr;
    return foe != nullptr && foe->state != State::dead ? foe : nullptr;
}

}  // namespace

void append(ScriptOutput& to, const ScriptOutput& from) {
    append_up_to(to.failures, from.failures, max_reported_failures);
    append_up_to(to.printed, from.printed, max_printed_lines);
    to.failure_count += from.failure_count;
    to.instructions += from.instructions;
}

Command Pilot::command(Simulator& simulator, const World& world, PlayerId self,
                       ScriptOutput& output) {
    const Player* player = find_player(world, self);
    if (player == nullptr) {
        return {};
    }
    if (self != self_) {
        forget();
        self_ = self;
        random_ = Random{seed_, 0, self};
        look_ = player->yaw;
    }
    think_if_due(simulator, world, output);
    if (player->state == State::dead) {
        navigator_.reset();
    }
    Command command = player->state == State::dead || player->frozen
                          ? make_command(0, 0, look_, 0)
                          : pursue_goals(simulator.scene(), world, *player, output);
    command.held |= mind_.goals.held;
    command.pressed |= std::exchange(mind_.goals.pressed, 0) | (command.held & ~held_);
    held_ = command.held;
    return command;
}

/// After its first thought, each id has its own ticks, so that a crowd does not think all at once.
void Pilot::think_if_due(Simulator& simulator, const World& world, ScriptOutput& output) {
    if (thought_wait_ == 0 && simulator.scene().declared().thinks) {
        const std::uint32_t interval = simulator.scene().tick_rate / thoughts_a_second;
        thought_wait_ = interval - static_cast<std::uint32_t>((world.tick + self_) % interval);
        simulator.think(world, self_, mind_);
        append(output, simulator.script_output());
    }
    thought_wait_ -= thought_wait_ > 0 ? 1 : 0;
}

BotStep Pilot::travel(const Scene& scene, const World& world, const Player& self,
                      const Errand& errand, ScriptOutput& output) {
    const Errand planned = mind_.goals.direct ? Errand{} : errand;
    if (!navigator_ && navigators_ && planned.destination) {
        navigator_ = navigators_();
    }
    const std::optional<BotStep> step =
        navigator_ ? navigator_->step(scene, world, self, planned, random_, output) : std::nullopt;
    return step ? *step : walker_.step(scene, self, errand, random_);
}

/// The look turns at a person's pace, while the stick points along the course at once.
Command Pilot::pursue_goals(const Scene& scene, const World& world, const Player& self,
                            ScriptOutput& output) {
    const BotGoals& goals = mind_.goals;
    const Player* foe = living_foe(world, self, goals.target);
    const BotAim aim = foe != nullptr ? gunner_.aim(scene, self, *foe, random_) : BotAim{};
    Errand errand{goals.destination, goals.walks, goals.target};
    if (!errand.destination && foe != nullptr && !aim.is_near_enough) {
        errand.destination = foe->position;
    }
    BotStep step = travel(scene, world, self, errand, output);
    if (aim.must_face && !step.committed) {
        step = {aim.yaw, Gunner::turning_pace};
    }

    const Vec3 sight =
        goals.look_at ? *goals.look_at - self.position - upward(self.height * 0.8F) : Vec3{};
    const float yaw = foe != nullptr  ? aim.yaw
                      : goals.look_at ? yaw_of(horizontal(sight))
                      : step.pace > 0 ? step.yaw
                                      : look_;
    const float most = look_turn_rate * scene.tick_seconds();
    const float turn = wrapped(yaw - look_);
    look_ = wrapped(look_ + std::clamp(turn, -most, most));

    Command command = command_for(step, look_, foe != nullptr ? aim.pitch : pitch_of(sight));
    command.pressed = aim.attacks && std::fabs(turn) <= most ? bit(Button::attack) : 0;
    return command;
}

void NpcPilots::steer(Simulator& simulator, const World& world, TickInput& input,
                      ScriptOutput& output) {
    input.npc_commands.clear();
    if (!simulator.scene().declared().thinks) {
        return;
    }
    for (const Player& npc : std::span{world.players}.subspan(count_people(world))) {
        Pilot& pilot = pilots_.try_emplace(npc.id, world.seed, navigators_).first->second;
        input.npc_commands.push_back({npc.id, pilot.command(simulator, world, npc.id, output)});
    }
    if (pilots_.size() > input.npc_commands.size()) {
        std::erase_if(pilots_, [&](auto& one) { return find_player(world, one.first) == nullptr; });
    }
}

}  // namespace footfall
