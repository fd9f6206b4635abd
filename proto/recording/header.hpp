#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/result.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::recording {

/// A match that the first release could have played is written in version 1, so that it can read
/// it.
inline constexpr std::uint32_t latest_format_version = 2;

/// The build that wrote a recording.
struct Build {
    std::uint32_t format_version = 0;
    std::uint32_t rules_version = 0;
    std::uint64_t fingerprint = 0;
    std::string writer;
};

/// What this build would write into a recording of the scene.
Build this_build(const Scene& scene);

/// A file's place among those that a server wrote of one session. A name cannot tell that: two
/// sessions may have had the same.
struct Lineage {
    std::uint64_t id = 0;    ///< Random; 0 in a copy, a scenario's file or the first release's.
    std::uint32_t part = 0;  ///< Higher in each file that continues the session.
};

/// What a recording says about itself. Its writer chooses all of this.
struct Description {
    std::string session;
    std::string level_name;
    std::int64_t started_at = 0;       ///< Seconds since 1970; 0 keeps the clock out of the file.
    bool keeps_states = false;         ///< Every tick's state, and not only its hash.
    std::optional<Build> copied_from;  ///< The build whose results these are, if not this one.
    Lineage lineage;
};

/// What makes no sense to this build may be something that a later one has added, so an error
/// about a recording's contents names both, if they differ.
Error naming_builds(const Error& error, const Build& writer);

/// Who plays a character. The simulation never sees this.
struct Member {
    PlayerId player = 0;
    std::uint64_t client_id = 0;  ///< From the connect token.
    std::string name;             ///< Cut to `max_name_bytes`.

    bool operator==(const Member&) const = default;
};

}  // namespace footfall::recording
