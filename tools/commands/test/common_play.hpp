#pragma once

// Play is all that a trace shows, but for the IK targets. To compare it across an edit, the worlds
// of both scenes are put in common terms: one numbering, and only what both scenes have.

#include <set>
#include <utility>

#include "sim/tick/level_match.hpp"
#include "sim/tick/scene.hpp"
#include "tools/commands/test/shared_script.hpp"

namespace footfall::testing {

enum class Side : std::uint8_t { recorded, today };

/// Places seen from above, as x and z.
using Spots = std::set<std::pair<float, float>>;

/// Whether the subject of such an event is an index into the level's volumes.
bool names_a_trigger(EventType type);
/// Whether it is a weapon's number.
bool names_a_weapon(EventType type);

/// It never changes, so any thread may use it.
class CommonPlay {
public:
    CommonPlay(const Scene& recorded, const Scene& today);

    /// Whether equal worlds mean the same in both scenes, so that hashes can show that play agrees.
    bool same_numbers() const { return same_numbers_; }

    /// Replaces `common` with the world's play.
    void project(const World& world, Side side, World& common) const;

    /// Names what the common worlds hold. It cannot be played.
    const Scene& names() const { return names_; }

    /// The props whose place, shape or mass was edited, by their common index.
    std::span<const std::uint32_t> edited_props() const { return edited_props_; }

    const std::vector<std::string>& uncompared() const { return script_.uncompared; }

private:
    /// For each of a side's parts, its common index. That is the recorded one, where there is one.
    struct Parts {
        Counterparts platforms;
        Counterparts props;
        Counterparts volumes;
    };

    void project_bodies(const World& world, const Parts& parts, World& common) const;
    void project_game(const World& world, Side side, World& common) const;

    std::array<Scene, 2> scenes_;
    SharedScript script_;
    /// A pickup that a script puts on such a marker is not play until it moves or acts on someone.
    Spots edited_markers_;
    std::array<Parts, 2> parts_;
    std::vector<std::uint32_t> edited_props_;
    Scene names_;
    bool same_numbers_ = false;
    bool same_kinds_ = false;
};

}  // namespace footfall::testing
