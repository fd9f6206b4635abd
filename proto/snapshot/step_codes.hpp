#pragma once

// Planted feet in packed snapshots. A foot costs bits only when it turns to another foothold or
// falls out of step: both are coded against what the body's place and stride lead one to expect.

#include "proto/snapshot/row.hpp"
#include "sim/state/avatar.hpp"
#include "sim/state/legs.hpp"

namespace footfall::snapshot {

/// In a metre.
inline constexpr float foothold_units = 256;

/// A foothold's place in those units, its yaw in 1/128 of a turn, and the platform in whose axes
/// those are, or 0.
inline constexpr std::size_t foothold_columns = 5;

/// One foot of another player, as a snapshot tells it.
struct SeenStep {
    Foothold foothold;  ///< In the platform's axes, or else the world's.
    std::uint32_t platform = 0;
    float progress = 0;  ///< As `Step::progress`.
};

/// The number for a step's progress: 0 if it is what the stride gives. `body` is the avatar as the
/// reader will have it, and needs no IK.
std::uint32_t progress_code(float progress, const Avatar& body, float side, const Tuning& tuning);
float progress_of(std::uint32_t code, const Avatar& body, float side, const Tuning& tuning);

/// The share of a stride that a player should have made since the baseline, so many seconds ago.
/// One who `rides` a platform may have risen with no grade.
float expected_strides(const Avatar& body, const Avatar& base, float seconds, bool rides,
                       const Tuning& tuning);

/// Each pointer is to `foothold_columns` numbers. Pitch and roll have columns of their own.
void put_foothold(std::uint32_t* columns, const Foothold& foothold, std::uint32_t platform);
SeenStep foothold_at(const std::uint32_t* columns);

/// For a foothold that is not the baseline's.
void write_foothold(BitWriter& out, const std::uint32_t* columns, const std::uint32_t* base,
                    const Avatar& body, float side, const Tuning& tuning);
void read_foothold(BitReader& in, std::uint32_t* columns, const std::uint32_t* base,
                   const Avatar& body, float side, const Tuning& tuning);

}  // namespace footfall::snapshot
