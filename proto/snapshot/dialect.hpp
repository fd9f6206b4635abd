#pragma once

// What a peer can be told. One that has not agreed to the extension knows only what the first
// release knew, and is given the nearest of that in place of anything later.

#include <optional>

#include "sim/tick/scene.hpp"

namespace footfall::snapshot {

/// These are the numbers of `Hello.extension` and `Welcome.extension`.
enum class Dialect : std::uint8_t { first_release, extended };

inline constexpr std::size_t dialect_count = 2;
inline constexpr Dialect latest_dialect = Dialect::extended;

/// The latest that both ends speak.
constexpr Dialect agreed_dialect(std::uint32_t theirs) {
    return theirs < dialect_count ? static_cast<Dialect>(theirs) : latest_dialect;
}

/// Whether this build can be given a state or an event type, of which it has `built_in` itself.
constexpr bool is_known_or_scripted(std::uint32_t number, std::size_t built_in) {
    static_assert(first_script_state == first_script_event);
    return number < built_in || (number >= first_script_state && number <= UINT8_MAX);
}

/// Of the first release's two weapons, the one whose throws fall most like this one's. 0 stays 0.
std::uint8_t first_release_weapon(std::uint32_t weapon, const Tuning& tuning);

Avatar first_release_avatar(Avatar avatar, const Scene& scene);

/// Nothing if the first release had no such type.
std::optional<Event> first_release_event(Event event, const Tuning& tuning);

}  // namespace footfall::snapshot
