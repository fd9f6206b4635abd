#pragma once

#include <span>
#include <utility>
#include <vector>

#include "proto/snapshot/timed_event.hpp"
#include "sim/state/game_state.hpp"

namespace footfall::client {

/// Events, with the fields of those that are a script's.
class EventList {
public:
    EventList() {
        events_.reserve(expected_events);
        words_.reserve(expected_words);
    }

    /// `fields` is empty for a built-in event.
    void add(snapshot::TimedEvent timed, ConstRow fields) {
        if (is_scripted(timed.event.type)) {
            timed.event.subject = static_cast<std::uint32_t>(words_.size());
            words_.push_back(static_cast<std::uint32_t>(fields.size()));
            words_.insert(words_.end(), fields.begin(), fields.end());
        }
        events_.push_back(timed);
    }

    /// Moves to the end of this list those of another's events that `wanted` accepts. It asks about
    /// each once, in order.
    void take(EventList& other, auto wanted) {
        std::size_t kept = 0;
        std::uint32_t kept_words = 0;
        for (snapshot::TimedEvent timed : other.events_) {
            const ConstRow fields = other.fields_of(timed.event);
            if (wanted(timed)) {
                add(timed, fields);
                continue;
            }
            if (is_scripted(timed.event.type)) {
                const std::uint32_t first = std::exchange(timed.event.subject, kept_words);
                for (std::size_t i = 0; i <= fields.size(); ++i) {
                    other.words_[kept_words++] = other.words_[first + i];
                }
            }
            other.events_[kept++] = timed;
        }
        other.events_.resize(kept);
        other.words_.resize(kept_words);
    }

    void take(EventList& other) {
        take(other, [](const snapshot::TimedEvent& /*timed*/) { return true; });
    }

    void clear() {
        events_.clear();
        words_.clear();
    }

    std::span<const snapshot::TimedEvent> events() const { return events_; }

    /// For one of `events`: a row of its declaration's layout, or nothing if it is built in.
    ConstRow fields_of(const Event& event) const {
        return is_scripted(event.type)
                   ? ConstRow{words_}.subspan(event.subject + 1, words_[event.subject])
                   : ConstRow{};
    }

private:
    static constexpr std::size_t expected_events = 64;
    static constexpr std::size_t expected_words = 256;

    std::vector<snapshot::TimedEvent> events_;
    std::vector<std::uint32_t> words_;  ///< For each of a script's events: a count, and the words.
};

}  // namespace footfall::client
