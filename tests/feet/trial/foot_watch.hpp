#pragma once

#include <optional>
#include <span>

#include "sim/state/avatar.hpp"
#include "sim/state/platform.hpp"
#include "sim/state/tuning.hpp"

namespace footfall::test {

/// The worst that a pair of feet has done. Lengths are in metres and angles in degrees.
struct FootFigures {
    double slide_in_a_frame = 0;  ///< Of a planted foot, relative to what it stands on.
    double slide_in_a_stance = 0;
    double turn_in_a_stance = 0;
    double off_surface = 0;   ///< Of a planted sole.
    double buried = 0;        ///< Of one that is not planted.
    double leg = 0;           ///< From a planted ankle to its hip, or to between the hips.
    double hip_speed = 0;     ///< Up or down in the world, in metres a second.
    double foot_speed = 0;    ///< Relative to the player, likewise.
    double offset_error = 0;  ///< Of `offset`, against what the target and the pelvis give.

    int moving_frames = 0;     ///< In `walk` or `run`,
    int supported_frames = 0;  ///< and of those, with a planted foot.
    int steps = 0;             ///< Taken while moving,
    int whole_steps = 0;       ///< and of those, with heel and toe on the sole's plane.

    double supported_share() const { return 1.0 * supported_frames / moving_frames; }
};

/// Measures one player's feet from frame to frame, with its own geometry in doubles.
class FootWatch {
public:
    /// Both must outlive it.
    FootWatch(const Level& level, const Tuning& tuning);

    void see(const Avatar& avatar, std::span<const PlatformPose> platforms, double seconds_passed);

    const FootFigures& figures() const { return figures_; }

private:
    struct Surface {
        double height = 0;
        std::size_t body = 0;  ///< 0 is the level, and the platforms follow.
    };
    struct Face {
        Vec3 a, b, c;
        Box bounds;
    };
    /// A planted foot, in the axes of what it stands on.
    struct Stand {
        std::size_t body = 0;
        Vec3 first;
        Vec3 last;
        Vec3 angles;
    };

    std::optional<Surface> surface_at(Vec3 sole, std::span<const PlatformPose> platforms) const;
    bool is_whole(const Avatar& avatar, const Foot& foot,
                  std::span<const PlatformPose> platforms) const;
    void see_foot(const Avatar& avatar, std::size_t side, std::span<const PlatformPose> platforms);

    const Tuning& tuning_;
    std::vector<std::vector<Face>> faces_;  ///< By body, those that are not upright.
    std::array<std::optional<Stand>, 2> stands_;
    std::optional<Avatar> last_;
    FootFigures figures_;
};

}  // namespace footfall::test
