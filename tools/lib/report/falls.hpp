#pragma once

// Falls out of the level, as `run`, `demo` and `bot` report them.

#include <array>
#include <string>
#include <unordered_map>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "sim/tick/scene.hpp"

namespace footfall::report {

/// In the level file's coordinates, to the centimetre.
std::array<double, 3> shown_place(Vec3 position, const Level& level);

/// Whether it is the death of a player of this class in the void below the level.
bool is_fall_out(const Event& event, const Scene& scene, std::uint8_t player_class);

struct Falls {
    static constexpr std::size_t max_places = 3;

    std::uint64_t count = 0;
    /// Where the first few last stood, at some distance from one another, in the level file's
    /// coordinates.
    std::vector<std::array<double, 3>> places;

    void add(Vec3 last_footing, const Level& level);
    Falls& operator+=(const Falls& more);
};

/// "2 falls out of the level, from [3, 0, -4.5]; `footfall explore` looks for the ways out".
std::string to_text(const Falls& falls);
nlohmann::ordered_json to_json(const Falls& falls);

/// Counts the falls of all of a world's players.
class FallCounter {
public:
    /// Call after every tick.
    void watch(const Scene& scene, const World& world);
    const Falls& falls() const { return falls_; }

private:
    std::unordered_map<PlayerId, Vec3> footings_;
    Falls falls_;
};

}  // namespace footfall::report
