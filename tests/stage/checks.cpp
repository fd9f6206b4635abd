#include "tests/stage/stage.hpp"

namespace footfall::test {
namespace {

constexpr float sight_tolerance = 0.01F;

bool same_event(const TimedEvent& seen, const TimedEvent& raised) {
    Event rounded = raised.event;
    rounded.position = seen.event.position;
    rounded.amount = seen.event.amount;
    return seen == TimedEvent{raised.tick, rounded} &&
           length(seen.event.position - raised.event.position) < sight_tolerance &&
           std::fabs(seen.event.amount - raised.event.amount) < sight_tolerance;
}

}  // namespace

std::string check_events(const Stage& stage, const Guest& guest, std::uint64_t until) {
    const std::string who = "client " + std::to_string(guest.identity.client_id);
    const auto joined = std::ranges::find_if(stage.events, [&](const TimedEvent& timed) {
        return timed.event.type == EventType::join && timed.event.player == guest.id();
    });
    // Only a new character has a join to say where its events must start.
    if (joined == stage.events.end() && guest.events.empty()) {
        return {};
    }
    const std::uint64_t first = joined != stage.events.end() ? joined->tick : guest.events[0].tick;
    auto raised = std::ranges::lower_bound(stage.events, first, {}, &TimedEvent::tick);
    for (const TimedEvent& seen : guest.events) {
        if (raised == stage.events.end() || !same_event(seen, *raised++)) {
            return who + " had an event of tick " + std::to_string(seen.tick) + " out of turn";
        }
    }
    if (raised != stage.events.end() && raised->tick < until) {
        return who + " lacks an event of tick " + std::to_string(raised->tick);
    }
    return {};
}

std::string check_view(const Stage& stage, Guest& guest) {
    const std::string who = "client " + std::to_string(guest.identity.client_id);
    const World& world = stage.world();
    const View& view = guest.client().view();
    if (!std::ranges::equal(view.players, world.players, {}, &Avatar::id, &Avatar::id)) {
        return who + " sees other players than the server has";
    }
    for (std::size_t i = 0; i < view.players.size(); ++i) {
        const Avatar& seen = view.players[i];
        const Player& real = world.players[i];
        if (guest.client().name_of(real.id) != stage.session().members()[i].name) {
            return who + " has the wrong name for player " + std::to_string(real.id);
        }
        if (stage.is_still(real) &&
            (length(seen.position - real.position) > sight_tolerance ||
             seen.weapon != real.weapon || std::fabs(seen.health - real.health) > 0.01F)) {
            return who + " sees player " + std::to_string(real.id) + " " +
                   std::to_string(length(seen.position - real.position)) +
                   " m from its place, with " + std::to_string(seen.health) + " health and not " +
                   std::to_string(real.health) + ", or with another weapon";
        }
    }
    for (std::size_t i = 0; i < world.props.size(); ++i) {
        if (world.props[i].asleep &&
            length(view.props[i].position - world.props[i].position) > sight_tolerance) {
            return who + " sees prop " + std::to_string(i + 1) + " in the wrong place";
        }
    }
    if (world.projectiles.empty() && !view.projectiles.empty()) {
        return who + " sees a projectile that has gone";
    }
    return {};
}

}  // namespace footfall::test
