#pragma once

#include <vector>

#include "client/core/extrapolation.hpp"
#include "client/core/foresight.hpp"
#include "sim/tick/simulator.hpp"

namespace footfall::client {

/// What the server says of the things that a client predicts, at one tick.
struct Truth {
    struct KnownProp {
        std::size_t index = 0;
        Prop prop;
        bool exact = false;  ///< Otherwise it only says roughly where the prop is.
    };

    std::uint64_t tick = 0;
    Player own;
    std::vector<Projectile> throws;  ///< The own player's, to within a centimetre, by serial.
    std::vector<KnownProp> props;
    std::vector<PlatformOrder> orders;
    std::vector<std::uint32_t> fields;  ///< The own player's row in the script's state.
};

enum class Agreement : std::uint8_t {
    as_predicted,
    replayed,   ///< Only a throw, prop, platform, script's field or lock-on's facing was wrong.
    corrected,  ///< The own player was wrong.
    restarted,  ///< The tick had not been predicted yet.
};

/// Does nothing if the script declares no fields for players.
void put_player_fields(World& world, PlayerId player, ConstRow fields);

/// Runs one player, its throws and the props ahead of the server, by up to a second.
class Predictor {
public:
    /// What is predicted of the world at one tick.
    struct Moment {
        Player own;
        std::vector<std::uint32_t> fields;
        std::vector<Projectile> throws;
        std::vector<Prop> props;
        Command command;  ///< Played from here.
    };

    /// Starts from a world that holds the player and its fields. A `foresight` must outlive it.
    Predictor(const Scene& scene, World world, PlayerId player, Foresight* foresight = nullptr);

    /// The caller keeps the other players in it up to date, and changes nothing else.
    World& world() { return world_; }
    /// The caller gives it one for each of those players, by which they are extrapolated.
    std::vector<Sighting>& sightings() { return sightings_; }

    void advance(const Command& command);

    /// If the prediction for the truth's tick was wrong, goes back there and plays the commands
    /// since then again. Ticks must not go down from one call to the next.
    Agreement reconcile(const Truth& truth);

    /// What was played in a tick of the last second; otherwise an empty command.
    Command command_at(std::uint64_t tick) const {
        const bool known =
            tick >= first_tick_ && tick < world_.tick && world_.tick - tick < moments_.size();
        return known ? moments_[tick % moments_.size()].command : Command{};
    }

    /// The world's tick, and the one before it if that was predicted.
    const Moment& newest() const { return moments_[world_.tick % moments_.size()]; }
    const Moment& before_newest() const {
        return moments_[(world_.tick - (world_.tick > first_tick_ ? 1 : 0)) % moments_.size()];
    }

private:
    Moment& moment(std::uint64_t tick) { return moments_[tick % moments_.size()]; }
    void extrapolate();
    void carry_riders();
    void remember();
    void go_back(const Moment& past, const Truth& truth);

    Simulator simulator_;
    World world_;
    PlayerId player_;
    Foresight* foresight_;
    std::vector<Sighting> sightings_;
    std::vector<Vec3> leads_;
    std::vector<std::pair<std::size_t, Vec3>>
        riders_;                   ///< Each one's index, and where it was sighted.
    std::vector<Moment> moments_;  ///< By tick, in a ring.
    std::uint64_t first_tick_;     ///< The earliest moment that follows on to the newest.
};

}  // namespace footfall::client
