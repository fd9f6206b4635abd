#include "proto/snapshot/flight.hpp"

#include "proto/snapshot/row.hpp"

namespace footfall::snapshot {
namespace {

// clang-format off
namespace flight_column {
enum : std::size_t {
    ticks_ago,
    id, owner, serial, weapon, bounces, age_ticks, position, velocity = position + 3,
};
enum : std::size_t { team, player_class, resting, rests_on };
}

using FlightLayout = Layout<
    Group<3>,
    Group<12, 6, 7, 2, 1, 2, 15, 12, 15, 14, 12, 14>>;

/// The columns that follow those, for a client that has the extension.
using ExtendedFlightLayout = Layout<Group<2, 2, 1, 3>>;
// clang-format on

constexpr float flight_units = 1024;

}  // namespace

Projectile flown(const Flight& flight, double tick, const Scene& scene) {
    const double ticks = tick - static_cast<double>(flight.tick);
    const auto seconds = static_cast<float>(ticks / scene.tick_rate);
    const WeaponTuning& weapon =
        scene.tuning_of(flight.start.player_class).weapons.at(flight.start.weapon - 1U);
    const Vec3 gained = upward(flight.resting ? 0 : -weapon.gravity * seconds);
    Projectile projectile = flight.start;
    projectile.position += (projectile.velocity + gained / 2) * seconds;
    projectile.velocity += gained;
    projectile.age_ticks =
        static_cast<std::uint32_t>(std::clamp(projectile.age_ticks + ticks, 0.0, 1e9));
    return projectile;
}

void write_flight(BitWriter& out, const Flight& flight, std::uint64_t tick, Dialect dialect) {
    FlightLayout::Values row{};
    row[flight_column::ticks_ago] = static_cast<std::uint32_t>(tick - flight.tick);
    if (const Projectile& start = flight.start; start.id != 0) {
        row[flight_column::id] = start.id;
        row[flight_column::owner] = start.owner;
        row[flight_column::serial] = start.serial;
        row[flight_column::weapon] = start.weapon;
        row[flight_column::bounces] = start.bounces;
        row[flight_column::age_ticks] = start.age_ticks;
        put_vector(row, flight_column::position, start.position, flight_units);
        put_vector(row, flight_column::velocity, start.velocity, flight_units);
    }
    FlightLayout::write(out, row);
    if (dialect != Dialect::first_release) {
        const Projectile& start = flight.start;
        ExtendedFlightLayout::write(
            out, {start.team, start.player_class, flight.resting ? 1U : 0U, start.rests_on});
    }
}

std::optional<Flight> read_flight(BitReader& in, std::uint64_t tick, std::size_t weapons,
                                  Dialect dialect) {
    const FlightLayout::Values row = FlightLayout::read(in);
    const auto more = dialect != Dialect::first_release ? ExtendedFlightLayout::read(in)
                                                        : ExtendedFlightLayout::Values{};
    if (!in.ok() || row[flight_column::ticks_ago] > tick) {
        return std::nullopt;
    }
    // An empty slot has no weapon, and the path of a later server's weapon cannot be known.
    if (known<std::uint8_t>(row[flight_column::weapon], weapons + 1) == 0) {
        return Flight{.tick = tick - row[flight_column::ticks_ago]};
    }
    return Flight{{.id = row[flight_column::id],
                   .owner = row[flight_column::owner],
                   .position = vector_at(row, flight_column::position, flight_units),
                   .velocity = vector_at(row, flight_column::velocity, flight_units),
                   .weapon = static_cast<std::uint8_t>(row[flight_column::weapon]),
                   .bounces = static_cast<std::uint8_t>(row[flight_column::bounces]),
                   .age_ticks = row[flight_column::age_ticks],
                   .serial = row[flight_column::serial],
                   .team = static_cast<std::uint8_t>(more[flight_column::team]),
                   .player_class = static_cast<std::uint8_t>(more[flight_column::player_class]),
                   .rests_on = more[flight_column::rests_on]},
                  tick - row[flight_column::ticks_ago],
                  more[flight_column::resting] != 0};
}

}  // namespace footfall::snapshot
