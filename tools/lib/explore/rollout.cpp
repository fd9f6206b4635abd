#include "tools/lib/explore/rollout.hpp"

#include "sim/math/random.hpp"
#include "tools/lib/explore/variants.hpp"

namespace footfall::explore {
namespace {

/// A slide or a roll goes on whatever the player wants, so it counts as this much faster.
constexpr float committed_speed = 10;

float speed_of(const Player& player) {
    const bool is_committed = player.state == State::slide || player.state == State::roll;
    return length(player.ground_velocity) + (is_committed ? committed_speed : 0);
}

}  // namespace

bool is_faster(const Archive& archive, const Cell& cell, std::uint32_t route_ticks) {
    const std::uint32_t best = archive.arrival(cell.fastest).route_ticks;
    return archive.has_room() && route_ticks + best / 16 + archive.scene().tick_rate / 10 < best;
}

bool is_calmer(const Cell& cell, float speed) {
    return speed + 0.25F < cell.calmest_speed / 2;
}

std::uint64_t variant_in(CellId cell, std::uint64_t game) {
    return Random{game, cell, 0}.next();
}

Rollout::Rollout(const Archive& archive, const std::unordered_set<std::uint64_t>& variants,
                 PlayerId player)
    : archive_{archive},
      variants_{variants},
      driver_{archive.scene(), player},
      solids_{*archive.scene().level, *archive.scene().tree, archive.scene().tick_rate} {}

void Rollout::begin(Trip& trip) {
    trip_ = &trip;
    archive_.restore(trip.from, driver_);
    trip.fate = driver_.fate();
    trip.exit = player().position;
    is_settled_ = trip.cell != none;
    last_spot_.reset();
    if (is_settled_) {
        last_spot_ = archive_.cells()[trip.cell].spot;
    }
}

bool Rollout::play(const Command& command) {
    if (is_over()) {
        return false;
    }
    driver_.play(command);
    trip_->commands.push_back(command);
    for (const Event& event : driver_.world().events) {
        if (event.type == EventType::trigger_enter && event.player == player().id) {
            trip_->triggers.push_back(event.subject);
        }
    }
    if (const auto& failures = driver_.simulator().script_output().failures; !failures.empty()) {
        trip_->script_failure = failures.front();
    }
    trip_->fate = driver_.fate();
    if (trip_->fate == Fate::fell_out) {
        trip_->exit = driver_.exit();
    }
    is_settled_ = !is_over() && driver_.is_settled();
    if (!is_settled_) {
        last_spot_.reset();
    } else if (!last_spot_ || !archive_.are_alike(*last_spot_, spot_of(player()))) {
        visit();
    }
    return !is_over();
}

void Rollout::finish() {
    const bool is_logged =
        !trip_->visits.empty() && trip_->visits.back().ticks == trip_->commands.size();
    if (is_settled_ && !is_logged && !trip_->commands.empty()) {
        visit();
    }
}

bool Rollout::is_discovering() const {
    return !trip_->visits.empty() && trip_->visits.back().cell == none;
}

const Solids& Rollout::solids() {
    const World& world = driver_.world();
    solids_.place(world.tick, world.props, world.platform_orders);
    return solids_;
}

void Rollout::visit() {
    Visit visit{.ticks = static_cast<std::uint32_t>(trip_->commands.size()),
                .spot = spot_of(player()),
                .speed = speed_of(player())};
    visit.cell = archive_.find(visit.spot);
    last_spot_ = visit.spot;
    bool is_wanted = visit.cell == none;
    trip_->is_eventful = trip_->is_eventful || is_wanted;
    if (visit.cell != none) {
        const Cell& cell = archive_.cells()[visit.cell];
        last_spot_ = cell.spot;
        const std::uint64_t game = game_variant(archive_.scene(), driver_.world(), player());
        for (const std::uint64_t variant :
             {game != 0 ? variant_in(visit.cell, game) : 0,
              prop_variant(archive_.scene(), driver_.world(), player())}) {
            visit.variant = variant != 0 && !variants_.contains(variant) ? variant : visit.variant;
        }
        is_wanted =
            visit.variant != 0 || (archive_.has_room() && is_calmer(cell, visit.speed)) ||
            is_faster(archive_, cell, archive_.arrival(trip_->from).route_ticks + visit.ticks);
    }
    if (is_wanted) {
        visit.world = std::make_shared<const World>(driver_.world());
    }
    trip_->visits.push_back(std::move(visit));
}

}  // namespace footfall::explore
