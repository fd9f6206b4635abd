#pragma once

#include <optional>

#include "proto/snapshot/bits.hpp"
#include "sim/state/world.hpp"

namespace footfall::snapshot {

struct PropRecord {
    Prop prop;
    /// Otherwise it has only what drawing needs: its place, its rotation and whether it sleeps.
    bool exact = false;
    /// Only a client with the extension is told that a prop is not. It then reads as asleep, and
    /// must not be exact.
    bool in_view = true;
};

void write_prop(BitWriter& out, const PropRecord& record);
std::optional<PropRecord> read_prop(BitReader& in);

}  // namespace footfall::snapshot
