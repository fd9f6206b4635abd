#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/tick/scene.hpp"

namespace footfall::test {

/// Watches a match for what must never happen to a player. It shares no geometry code with the
/// mover: it builds a Bullet tree of its own, and asks Bullet's GJK and rays.
class Referee {
public:
    static constexpr float max_depth = 0.01F;
    static constexpr float patience_seconds = 20;
    /// Two players may overlap by more than `max_depth` for this long, while they are eased apart.
    static constexpr float parting_seconds = 1;

    explicit Referee(const Scene& scene);
    ~Referee();

    /// Call after each tick, with the commands that it played.
    void watch(const World& world, const std::vector<Command>& commands);

    /// The first of each kind for each player: "tick 7, player 2, run at (1, 0, 3): inside ...".
    std::vector<std::string> faults() const;
    float deepest() const { return deepest_; }
    /// How often any player has entered a state.
    std::size_t entries(State state) const {
        return entries_.contains(state) ? entries_.at(state) : 0;
    }

private:
    struct Geometry;
    struct Track {
        Avatar last;
        Vec3 anchor;
        std::uint32_t pushing_ticks = 0;  ///< With movement input, since it came near `anchor`.
        std::uint32_t overlap_ticks = 0;  ///< In a row, inside another player.
        bool was_alone = false;           ///< In a grab whose other half was missing.
    };

    void check_place(const Player& player, const Track& track, bool appeared);
    void check_company(const Player& player, const World& world, Track& track);
    void check_hold(const Player& player);
    void check_partner(const Player& player, const World& world, Track& track);
    void check_freedom(const Player& player, const Command& command, Track& track);
    void blame(const Player& player, const std::string& kind, const std::string& detail = "");

    Scene scene_;
    std::unique_ptr<Geometry> geometry_;
    std::map<PlayerId, Track> tracks_;
    std::map<std::pair<PlayerId, std::string>, std::string> faults_;
    std::map<State, std::size_t> entries_;
    std::uint64_t tick_ = 0;
    float deepest_ = 0;
};

}  // namespace footfall::test
