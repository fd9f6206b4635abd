#pragma once

#include <vector>

#include "client/core/predictor.hpp"
#include "client/core/replica.hpp"
#include "client/core/shown_ground.hpp"
#include "client/core/view.hpp"

namespace footfall::client {

/// Builds views: the others as the replica has them a little in the past, and on top of that what
/// is predicted.
class ViewBuilder {
public:
    /// Both must outlive it.
    ViewBuilder(const Scene& scene, const Replica& replica) : scene_{scene}, replica_{replica} {}

    /// Starts a view. The platforms are shown at `tick`, and the rest at `others_tick`.
    void show_replica(double tick, double others_tick);

    /// Replaces the own player, its throws and the props near it. `t` is the fraction of the last
    /// predicted tick to show.
    void show_prediction(const Predictor& predictor, float t, Vec3 offset, float yaw_offset);

    const View& view() const { return view_; }

private:
    /// How far a rider is drawn from where the replica has it.
    struct Ride {
        PlayerId player = 0;
        std::uint32_t platform = 0;
        bool dead = false;
        Vec3 offset;  ///< What the platform accounts for,
        Vec3 fading;  ///< and what is left from before the player stepped on or off.
    };

    /// How far a platform is drawn from its place, because the news of its order came late.
    struct Easing {
        std::optional<PlatformOrder> order;  ///< That the last view followed.
        PlatformPose error;
    };

    void show_platforms(double last_tick);
    void show_player(std::size_t slot);
    Vec3 ride_since_sighted(Vec3 place, BodyId platform) const;
    void carry(Avatar& avatar, std::uint32_t platform, Ride& ride) const;
    void show_flights();
    Prop prop_at(const Replica::PropSamples& samples) const;
    void show_own_throws(const Predictor& predictor, float t);

    const Scene& scene_;
    const Replica& replica_;
    ShownGround ground_{scene_};
    View view_;
    std::vector<Easing> easings_;  ///< By platform.
    std::vector<Ride> rides_;      ///< By slot.
    float ride_fade_ = 0;          ///< The fraction of `Ride::fading` that this view keeps.
};

/// A larger correction, in metres, is shown at once.
inline constexpr float max_smoothed_error = 2;

/// The fraction of a visible error that is left after so many seconds of smoothing.
float error_left_after(double seconds);

}  // namespace footfall::client
