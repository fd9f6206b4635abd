#include "tests/network/test_network.hpp"

namespace footfall::test {
namespace {

constexpr float sight_tolerance = 0.01F;

bool same_event(const snapshot::TimedEvent& seen, const snapshot::TimedEvent& raised) {
    Event rounded = raised.event;
    rounded.position = seen.event.position;
    rounded.amount = seen.event.amount;
    return seen == snapshot::TimedEvent{raised.tick, rounded} &&
           length(seen.event.position - raised.event.position) < sight_tolerance &&
           std::fabs(seen.event.amount - raised.event.amount) < sight_tolerance;
}

}  // namespace

std::string check_events(const TestNetwork& network, const Guest& guest, std::uint64_t until) {
    const std::string who = "client " + std::to_string(guest.identity.client_id);
    const auto joined =
        std::ranges::find_if(network.events, [&](const snapshot::TimedEvent& timed) {
            return timed.event.type == EventType::join && timed.event.player == guest.id();
        });
    // Only a new character has a join to say where its events must start.
    if (joined == network.events.end() && guest.events.empty()) {
        return {};
    }
    const std::uint64_t first =
        joined != network.events.end() ? joined->tick : guest.events[0].tick;
    auto raised = std::ranges::lower_bound(network.events, first, {}, &snapshot::TimedEvent::tick);
    const auto pass_withheld = [&] {
        while (raised != network.events.end() && !guest.extended() &&
               raised->event.type > EventType::trigger_leave) {
            ++raised;
        }
    };
    pass_withheld();
    for (const snapshot::TimedEvent& seen : guest.events) {
        if (raised == network.events.end() || !same_event(seen, *raised)) {
            return who + " had an event of tick " + std::to_string(seen.tick) + " out of turn";
        }
        ++raised;
        pass_withheld();
    }
    if (raised != network.events.end() && raised->tick < until) {
        return who + " lacks an event of tick " + std::to_string(raised->tick);
    }
    return {};
}

}  // namespace footfall::test
