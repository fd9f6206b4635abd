#pragma once

#include "proto/recording/difference.hpp"
#include "tools/commands/test/common_play.hpp"

namespace footfall::testing {

/// Compares common worlds, tick after tick. A prop that the edit changed settles differently, which
/// is not play, so it is left out until something wakes it.
class PlayComparer {
public:
    explicit PlayComparer(const CommonPlay& common);

    /// Blanks those props in both worlds.
    bool agree(World& recorded, World& today);

private:
    struct EditedProp {
        std::uint32_t index = 0;
        std::array<bool, 2> has_slept{};
        bool disturbed = false;
    };

    std::vector<EditedProp> props_;
};

/// Where two common worlds differ, with names for props, platforms, triggers and weapons.
std::vector<recording::Difference> play_differences(const World& recorded, const World& today,
                                                    const Scene& names);

/// The places of whatever differs between them.
std::vector<Vec3> places_of_differences(const World& recorded, const World& today);

}  // namespace footfall::testing
