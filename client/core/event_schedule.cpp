#include "client/core/event_schedule.hpp"

#include <algorithm>

namespace footfall::client {
namespace {

constexpr std::size_t expected_events = 256;
/// A predicted event that the server has not sent after so many seconds did not happen.
constexpr std::uint32_t patience_seconds = 5;

bool is_of_a_projectile(EventType type) {
    return type == EventType::projectile_spawn || type == EventType::projectile_bounce ||
           type == EventType::projectile_hit;
}

/// Only what is seen and heard. What a game keeps count of, such as a death, is the server's to
/// say.
bool is_foreseeable(EventType type) {
    constexpr std::array others{EventType::jump,     EventType::land, EventType::equip,
                                EventType::punch,    EventType::shot, EventType::swing,
                                EventType::explosion};
    return is_of_a_projectile(type) || std::ranges::count(others, type) != 0;
}

}  // namespace

EventSchedule::EventSchedule(std::uint32_t tick_rate, std::uint32_t interval)
    : tick_rate_{tick_rate}, interval_{interval} {
    waiting_.reserve(expected_events);
    foreseen_.reserve(expected_events);
}

/// A late command moves an event to a later tick, so the ticks need only be close.
bool EventSchedule::was_foreseen(const snapshot::TimedEvent& reported) {
    const Event& real = reported.event;
    const auto copy = std::ranges::find_if(foreseen_, [&](const snapshot::TimedEvent& guess) {
        const auto [first, last] = std::minmax(guess.tick, reported.tick);
        return guess.event.type == real.type && guess.event.other == real.other &&
               (guess.event.subject == real.subject || is_of_a_projectile(real.type)) &&
               last - first <= tick_rate_ / 2;
    });
    if (copy == foreseen_.end()) {
        return false;
    }
    foreseen_.erase(copy);
    return true;
}

void EventSchedule::add_reported(const EventList& events, PlayerId predicted) {
    for (const snapshot::TimedEvent& timed : events.events()) {
        const Event& event = timed.event;
        const bool own = predicted != 0 && event.player == predicted;
        if (own && was_foreseen(timed)) {
            continue;
        }
        // A projectile's path is shown to the tick, but a state or a health changes at a snapshot.
        const bool of_a_path =
            event.type == EventType::projectile_spawn || event.type == EventType::projectile_bounce;
        const std::uint64_t due =
            of_a_path ? timed.tick + 1 : (timed.tick / interval_ + 1) * interval_;
        held_.add(timed, events.fields_of(event));
        waiting_.push_back({due, own && (event.other == 0 || event.other == predicted)});
    }
}

void EventSchedule::add_predicted(std::span<const Event> events, std::uint64_t tick, PlayerId own) {
    std::erase_if(foreseen_, [&](const snapshot::TimedEvent& guess) {
        return guess.tick + std::uint64_t{patience_seconds} * tick_rate_ < tick;
    });
    for (Event event : events) {
        if (event.player == own && is_foreseeable(event.type)) {
            event.subject = is_of_a_projectile(event.type) ? 0 : event.subject;
            foreseen_.push_back({tick, event});
            held_.add(foreseen_.back(), {});
            waiting_.push_back({tick + 1, true});
        }
    }
}

void EventSchedule::release(double own_tick, double others_tick, EventList& events) {
    const bool overfull = waiting_.size() > max_waiting_events;
    const auto is_due = [&](const Waiting& entry) {
        return overfull || static_cast<double>(entry.due) <= (entry.own ? own_tick : others_tick);
    };
    events.clear();
    std::size_t next = 0;
    events.take(held_, [&](const snapshot::TimedEvent&) { return is_due(waiting_[next++]); });
    std::erase_if(waiting_, is_due);
}

}  // namespace footfall::client
