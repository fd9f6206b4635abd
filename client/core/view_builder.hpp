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

    /// A distant player is not in every snapshot, so it is often drawn where it should be by now.
    struct Guess {
        PlayerId player = 0;
        std::uint64_t tick = 0;  ///< Of the sample that the last view went on from, or 0.
        Vec3 position;           ///< These two are that sample's.
        Vec3 velocity;
        Vec3 error;  ///< What is still shown of earlier guesses.
    };

    /// The samples of a slot on either side of the tick that is shown. Either may be null.
    struct Bracket {
        const Replica::PlayerSample* before = nullptr;
        const Replica::PlayerSample* after = nullptr;
    };

    /// How far a platform is drawn from its place, because the news of its order came late.
    struct Easing {
        std::optional<PlatformOrder> order;  ///< That the last view followed.
        PlatformPose error;
    };

    void show_platforms(double last_tick);
    void show_players();
    void show_newcomers();
    Bracket bracket_of(std::size_t slot) const;
    void show_player(std::size_t slot, Bracket bracket);
    Vec3 travel_since(std::uint64_t tick, Vec3 velocity) const;
    void ease_guess(Avatar& avatar, Guess now, Guess& last) const;
    Vec3 ride_since_sighted(Vec3 place, BodyId platform) const;
    void carry(Avatar& avatar, std::uint32_t platform, Ride& ride) const;
    void show_flights();
    void show_props();
    Prop prop_at(const Replica::PropSamples& samples) const;
    void show_own_throws(const Predictor& predictor, float t);

    const Scene& scene_;
    const Replica& replica_;
    ShownGround ground_{scene_};
    View view_;
    std::vector<Easing> easings_;  ///< By platform.
    std::vector<Ride> rides_;      ///< By slot, as are the next two.
    std::vector<Guess> guesses_;
    std::vector<Bracket> brackets_;
    std::vector<std::uint16_t> shown_slots_;
    float ride_fade_ = 0;  ///< The fraction of `Ride::fading` that this view keeps.
};

/// A larger correction, in metres, is shown at once.
inline constexpr float max_smoothed_error = 2;

/// The fraction of a visible error that is left after so many seconds of smoothing.
float error_left_after(double seconds);

}  // namespace footfall::client
