#include "tools/lib/report/falls.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "sim/rules/volumes.hpp"
#include "tools/lib/io/numbers.hpp"

namespace footfall::report {
namespace {

constexpr double same_fall_metres = 4;

void add_fall_place(Falls& falls, const std::array<double, 3>& place) {
    const auto is_near = [&](const std::array<double, 3>& known) {
        return std::hypot(known[0] - place[0], known[1] - place[1], known[2] - place[2]) <
               same_fall_metres;
    };
    if (falls.places.size() < Falls::max_places && std::ranges::none_of(falls.places, is_near)) {
        falls.places.push_back(place);
    }
}

}  // namespace

std::array<double, 3> shown_place(Vec3 position, const Level& level) {
    const auto shown = [&](float metres, std::size_t axis) {
        return std::round((level.origin.at(axis) + metres) * 100) / 100 + 0.0;
    };
    return {shown(position.x, 0), shown(position.y, 1), shown(position.z, 2)};
}

bool is_fall_out(const Event& event, const Scene& scene, std::uint8_t player_class) {
    return event.type == EventType::death &&
           is_in_the_void(scene, scene.tuning_of(player_class), event.position);
}

void Falls::add(Vec3 last_footing, const Level& level) {
    ++count;
    add_fall_place(*this, shown_place(last_footing, level));
}

Falls& Falls::operator+=(const Falls& more) {
    count += more.count;
    for (const std::array<double, 3>& place : more.places) {
        add_fall_place(*this, place);
    }
    return *this;
}

std::string to_text(const Falls& falls) {
    return fmt::format("{} out of the level, from {}; `footfall explore` looks for the ways out",
                       io::counted(falls.count, "fall"), fmt::join(falls.places, " and "));
}

nlohmann::ordered_json to_json(const Falls& falls) {
    return {{"count", falls.count}, {"places", falls.places}};
}

void FallCounter::watch(const Scene& scene, const World& world) {
    for (const Event& event : world.events) {
        if (event.type == EventType::join || event.type == EventType::respawn) {
            footings_[event.player] = event.position;
        } else if (event.type == EventType::death) {
            const Player* player = find_player(world, event.player);
            if (is_fall_out(event, scene, player != nullptr ? player->player_class : 0)) {
                falls_.add(footings_[event.player], *scene.level);
            }
        }
    }
    for (const Player& player : world.players) {
        if (player.grounded) {
            footings_[player.id] = player.position;
        }
    }
}

}  // namespace footfall::report
