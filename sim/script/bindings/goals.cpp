// The goals that `bots.think` sets.

#include "sim/script/arguments.hpp"
#include "sim/script/runtime.hpp"

namespace footfall::script {
namespace {

BotGoals& goals_of(Runtime& runtime, const Call& call) {
    if (call.handle(0, runtime.types.player).id != runtime.caller.self) {
        runtime.vm.raise("a bot can set only its own goals");
    }
    return runtime.mind->goals;
}

std::optional<Vec3> optional_place(Vm& vm, Value value, std::string_view what) {
    return value.is_nil() ? std::nullopt : std::optional{to_place(vm, value, what)};
}

std::uint32_t button_argument(Runtime& runtime, const Call& call) {
    runtime.vm.charge(20);
    return bit(or_raise(runtime.vm, find_button(call.text(1), runtime.declared)));
}

}  // namespace

Value player_go_to(Runtime& runtime, Call& call) {
    BotGoals& goals = goals_of(runtime, call);
    goals.destination = optional_place(runtime.vm, call[1], "the position of p:go_to");
    goals.walks = to_flag(runtime.vm, call[2], "the second argument of p:go_to", false);
    goals.direct = false;
    return {};
}

Value player_head_for(Runtime& runtime, Call& call) {
    BotGoals& goals = goals_of(runtime, call);
    goals.destination = optional_place(runtime.vm, call[1], "the position of p:head_for");
    goals.walks = to_flag(runtime.vm, call[2], "the second argument of p:head_for", false);
    goals.direct = goals.destination.has_value();
    return {};
}

Value player_attack(Runtime& runtime, Call& call) {
    BotGoals& goals = goals_of(runtime, call);
    goals.target = runtime.optional_player(call[1], "the argument of p:attack");
    return {};
}

Value player_look_at(Runtime& runtime, Call& call) {
    BotGoals& goals = goals_of(runtime, call);
    goals.look_at = optional_place(runtime.vm, call[1], "the position of p:look_at");
    return {};
}

Value player_press(Runtime& runtime, Call& call) {
    BotGoals& goals = goals_of(runtime, call);
    goals.pressed |= button_argument(runtime, call);
    return {};
}

Value player_hold(Runtime& runtime, Call& call) {
    BotGoals& goals = goals_of(runtime, call);
    const std::uint32_t button = button_argument(runtime, call);
    const bool held = to_flag(runtime.vm, call[2], "the second argument of p:hold", true);
    goals.held = held ? goals.held | button : goals.held & ~button;
    return {};
}

}  // namespace footfall::script
