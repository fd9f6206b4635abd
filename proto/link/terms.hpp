#pragma once

// Numbers that both ends of a session must agree on.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace footfall::link {

inline constexpr std::size_t chunk_bytes = 1024;
/// The most chunks of the scene that a client may be waiting for.
inline constexpr std::size_t max_wanted_chunks = 128;

/// `Snapshot.early` counts these parts of a tick.
inline constexpr double early_units_per_tick = 16;
inline constexpr std::int16_t not_timed = std::numeric_limits<std::int16_t>::min();

constexpr std::size_t chunks_for(std::size_t bytes) {
    return (bytes + chunk_bytes - 1) / chunk_bytes;
}

/// In one of a client's packets.
inline constexpr std::size_t max_packet_messages = 16;
/// Unless it is a plain snapshot, a packet is a table with one other in it, and those messages.
inline constexpr std::size_t max_packet_tables = 2 + max_packet_messages;

inline double seconds_of(std::chrono::microseconds time) {
    return std::chrono::duration<double>{time}.count();
}

/// The whole number of ticks between things that should happen `rate` times a second.
constexpr std::uint32_t ticks_apart(std::uint32_t rate, std::uint32_t tick_rate) {
    return rate == 0 || rate >= tick_rate ? 1 : (tick_rate + rate / 2) / rate;
}

}  // namespace footfall::link
