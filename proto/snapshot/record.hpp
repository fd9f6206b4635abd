#pragma once

// A packed snapshot is a list of records. Each has a header, which says what it is about.

#include <optional>

#include "proto/snapshot/bits.hpp"

namespace footfall::snapshot {

/// Each end keeps this many snapshots, so a baseline is at most one fewer old.
inline constexpr std::size_t kept_snapshots = 16;
inline constexpr std::size_t max_player_slots = 4096;
inline constexpr std::size_t first_release_player_slots = 1024;
inline constexpr std::size_t max_flight_slots = 16384;

/// These numbers are on the wire, so a new kind goes last. Those after `prop` are *typed*: only
/// the extension has them, and each body has a length, so that a reader can skip it.
enum class Kind : std::uint8_t { own, event, player, name, flight, prop, message, order, page };

inline constexpr std::size_t kind_count = 9;
inline constexpr unsigned first_typed_kind = 6;

constexpr bool is_typed(Kind kind) {
    return static_cast<unsigned>(kind) >= first_typed_kind;
}

/// The order of the code for a typed body's length in bits.
inline constexpr unsigned typed_length_order = 6;

/// `body` holds one body and nothing else.
inline void write_typed_body(BitWriter& out, const BitWriter& body) {
    out.write_number(static_cast<std::uint32_t>(body.size()), typed_length_order);
    out.append(body, 0, body.size());
}

/// The order of the code that follows the own player's words: its count of pages in the snapshot.
inline constexpr unsigned own_pages_order = 1;

/// Reads a typed body's length, and returns the position at which the body ends.
inline std::optional<std::size_t> read_typed_end(BitReader& in) {
    const std::uint32_t length = in.read_number(typed_length_order);
    return length <= UINT16_MAX ? std::optional{in.position() + length} : std::nullopt;
}

struct RecordHeader {
    Kind kind = Kind::own;
    /// How many snapshots before this one the baseline is; 0 if the record needs none.
    std::uint8_t age = 0;
    std::uint16_t slot = 0;

    /// As one word, so that it does not branch.
    bool operator==(const RecordHeader& other) const {
        return std::bit_cast<std::uint32_t>(*this) == std::bit_cast<std::uint32_t>(other);
    }
};

/// Codes the headers of one datagram. One that only steps to the next slot takes one bit.
class HeaderCoder {
public:
    static constexpr std::size_t end_bits = 4;
    static constexpr unsigned slot_bits = 14;

    /// The header that takes one bit after this one. At the start, that is all zeros.
    static RecordHeader after(RecordHeader header) {
        ++header.slot;
        return header;
    }

    /// What `write` will take, where `expected` takes one bit.
    static unsigned size_of(RecordHeader header, RecordHeader expected) {
        const unsigned written_out = 7 + slot_bits + (is_typed(header.kind) ? type_bits : 0);
        return 1 + (written_out & (0U - static_cast<unsigned>(header != expected)));
    }

    /// `out` is a `BitWriter` or a `BitCursor`, here and below.
    void write(auto& out, RecordHeader header) {
        const auto kind = static_cast<unsigned>(header.kind);
        const unsigned listed = std::min(kind, first_typed_kind);
        const std::uint32_t written_out = listed << 1U | unsigned{header.age} << 4U |
                                          unsigned{header.slot} << 8U |
                                          (kind - listed) << (8 + slot_bits);
        const auto steps = static_cast<unsigned>(header == expected_);
        out.write((written_out & (steps - 1)) | steps, size_of(header, expected_));
        expected_ = after(header);
    }

    /// The header of the next slot, for a caller that knows it to be that.
    static void write_next(auto& out) { out.write_flag(true); }
    static void write_end(auto& out) { out.write(end_kind << 1U, end_bits); }

    /// Nothing at the end of the list. The kind and the slot may be out of range.
    std::optional<RecordHeader> read(BitReader& in) {
        RecordHeader header = expected_;
        if (!in.read_flag()) {
            const unsigned kind = in.read(3);
            if (kind == end_kind) {
                return std::nullopt;
            }
            header.age = static_cast<std::uint8_t>(in.read(4));
            header.slot = static_cast<std::uint16_t>(in.read(slot_bits));
            header.kind =
                static_cast<Kind>(kind == first_typed_kind ? kind + in.read(type_bits) : kind);
        }
        expected_ = after(header);
        return header;
    }

private:
    static constexpr unsigned type_bits = 7;
    static constexpr unsigned end_kind = 7;

    RecordHeader expected_;
};

}  // namespace footfall::snapshot
