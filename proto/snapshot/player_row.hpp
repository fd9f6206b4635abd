#pragma once

// Players in packed snapshots: quantised avatars, sent as differences from an earlier one.

#include "proto/snapshot/dialect.hpp"
#include "proto/snapshot/row.hpp"
#include "proto/snapshot/step_codes.hpp"
#include "sim/state/player.hpp"
#include "sim/state/tuning.hpp"

namespace footfall::snapshot {

/// All zeros is an empty slot.
using PlayerRow = Row<40 + 2 * foothold_columns>;

/// `platform` is the id of the one that the player stands on, or 0.
PlayerRow quantise(const Avatar& avatar, std::uint32_t platform);

/// For a client with the extension, where feet are planted: puts the player's footholds in its row,
/// in place of the feet's offsets. The level has so many platforms.
void put_steps(PlayerRow& row, const Player& player, std::size_t platforms, const Tuning& tuning);

/// The left foot's and the right's. Nothing for a row without footholds.
std::optional<std::array<SeenStep, 2>> steps_of(const PlayerRow& row, const Tuning& tuning);

PlayerId id_of(const PlayerRow& row);
std::uint32_t platform_of(const PlayerRow& row);
std::uint8_t class_of(const PlayerRow& row);

/// Sets all of the avatar but its IK, which is the slow part.
void restore_body(const PlayerRow& row, Avatar& avatar);
/// The tuning is that of the row's class.
/// The feet of a row with footholds are left for the caller, who knows where the platforms are.
Avatar restore(const PlayerRow& row, const Tuning& tuning);

/// The time from a baseline to the row that is coded against it. Zero if there is no baseline.
struct Elapsed {
    Elapsed() = default;
    Elapsed(std::uint32_t tick_count, std::uint32_t tick_rate);

    std::uint32_t ticks = 0;
    float seconds = 0;
    /// What turns the sum of two velocities into the distance covered, times 65,536.
    std::int64_t travel = 0;
};

void write_player(BitWriter& out, const PlayerRow& row, const PlayerRow& base, Elapsed elapsed,
                  const Tuning& tuning, Dialect dialect = latest_dialect);

/// False if the bits run out, or the player is far outside any level.
bool read_player(BitReader& in, PlayerRow& row, const PlayerRow& base, Elapsed elapsed,
                 const Tuning& tuning, Dialect dialect = latest_dialect);

}  // namespace footfall::snapshot
