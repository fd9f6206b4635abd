#pragma once

#include <optional>

#include "proto/snapshot/bits.hpp"
#include "sim/state/world.hpp"

namespace footfall::snapshot {

struct PropRecord {
    Prop prop;
    /// Otherwise it has only what drawing needs: its place, its rotation and whether it sleeps.
    bool exact = false;
};

void write_prop(BitWriter& out, const PropRecord& record);
std::optional<PropRecord> read_prop(BitReader& in);

}  // namespace footfall::snapshot
