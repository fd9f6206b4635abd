#pragma once

// A packed snapshot is a list of records. Each has a header, which says what it is about.

#include <optional>

#include "proto/snapshot/bits.hpp"

namespace footfall::snapshot {

/// Each end keeps this many snapshots, so a baseline is at most one fewer old.
inline constexpr std::size_t kept_snapshots = 16;
inline constexpr std::size_t max_player_slots = 1024;
inline constexpr std::size_t max_flight_slots = 16384;

/// These numbers are on the wire.
enum class Kind : std::uint8_t { own, event, player, name, flight, prop };

inline constexpr std::size_t kind_count = 6;

struct RecordHeader {
    Kind kind = Kind::own;
    /// How many snapshots before this one the baseline is; 0 if the record needs none.
    std::uint8_t age = 0;
    std::uint16_t slot = 0;

    bool operator==(const RecordHeader&) const = default;
};

/// Codes the headers of one datagram. One that only steps to the next slot takes one bit.
class HeaderCoder {
public:
    static constexpr std::size_t end_bits = 4;

    /// What `write` will take, after `previous` or at the start.
    static std::size_t size_of(RecordHeader header, std::optional<RecordHeader> previous) {
        return header == (previous ? after(*previous) : RecordHeader{}) ? 1 : 8 + slot_bits;
    }

    void write(BitWriter& out, RecordHeader header) {
        out.write_flag(header == expected_);
        if (header != expected_) {
            out.write(static_cast<unsigned>(header.kind), 3);
            out.write(header.age, 4);
            out.write(header.slot, slot_bits);
        }
        expected_ = after(header);
    }

    /// The header of the next slot, for a caller that knows it to be that.
    static void write_next(BitWriter& out) { out.write_flag(true); }
    static void write_end(BitWriter& out) { out.write(end_kind << 1U, end_bits); }

    /// Nothing at the end of the list. The kind and the slot may be out of range.
    std::optional<RecordHeader> read(BitReader& in) {
        RecordHeader header = expected_;
        if (!in.read_flag()) {
            const unsigned kind = in.read(3);
            if (kind == end_kind) {
                return std::nullopt;
            }
            header.kind = static_cast<Kind>(kind);
            header.age = static_cast<std::uint8_t>(in.read(4));
            header.slot = static_cast<std::uint16_t>(in.read(slot_bits));
        }
        expected_ = after(header);
        return header;
    }

private:
    static constexpr unsigned slot_bits = 14;
    static constexpr unsigned end_kind = 7;

    static RecordHeader after(RecordHeader header) {
        ++header.slot;
        return header;
    }

    RecordHeader expected_;
};

}  // namespace footfall::snapshot
