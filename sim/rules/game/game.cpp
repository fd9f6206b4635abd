#include "sim/rules/game/game.hpp"

#include "sim/rules/spawning.hpp"

namespace footfall {
namespace {

void tell_of(Game& game, const Event& event, bool predicting) {
    if (event.type == EventType::trigger_enter) {
        game.on_enter(event.player, event.subject);
    } else if (event.type == EventType::trigger_leave) {
        game.on_exit(event.player, event.subject);
    } else if (event.type == EventType::land) {
        game.on_land(event.player, event.amount);
    } else if (event.type == EventType::death && !predicting) {
        game.on_death(event.player, event.other);
    }
}

}  // namespace

void tell_game(TickScratch& scratch, World& world) {
    if (scratch.game == nullptr) {
        return;
    }
    while (!scratch.predicting && scratch.told_impacts < scratch.impacts.size()) {
        scratch.game->on_impact(scratch.impacts[scratch.told_impacts++]);
    }
    for (int round = 0; round < max_settling_rounds; ++round) {
        for (const std::size_t end = world.events.size(); scratch.told_events < end;) {
            const Event event = world.events[scratch.told_events++];
            tell_of(*scratch.game, event, scratch.predicting);
        }
    }
    scratch.told_events = world.events.size();
}

void settle(TickScratch& scratch, World& world) {
    tell_game(scratch, world);
    dismiss_npcs(scratch, world);
}

}  // namespace footfall
