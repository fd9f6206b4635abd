#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "proto/snapshot/record.hpp"

namespace footfall::snapshot {

inline constexpr std::size_t max_message_name_bytes = 64;
/// So that a piece fits in a datagram of either format.
inline constexpr std::size_t max_piece_bytes = 768;

/// A message, or part of a long one. It borrows its bytes.
struct MessagePiece {
    std::string_view name;  ///< Empty in all pieces but the first.
    std::span<const std::uint8_t> fields;
    bool more = false;  ///< The next piece goes on with the same message.
};

/// A piece's record has the low bits of its number as its slot.
constexpr std::uint16_t slot_of_piece(std::uint64_t number) {
    return static_cast<std::uint16_t>(low_bits(number, HeaderCoder::slot_bits));
}

inline void write_piece(BitWriter& out, const MessagePiece& piece) {
    out.write_flag(piece.more);
    out.write(piece.name.size(), 7);
    out.write(piece.fields.size(), 10);
    for (const char letter : piece.name) {
        out.write(static_cast<std::uint8_t>(letter), 8);
    }
    for (const std::uint8_t byte : piece.fields) {
        out.write(byte, 8);
    }
}

using PieceBuffer = std::array<std::uint8_t, max_message_name_bytes + max_piece_bytes>;

/// The piece points into `buffer`.
inline std::optional<MessagePiece> read_piece(BitReader& in, PieceBuffer& buffer) {
    const bool more = in.read_flag();
    const std::size_t name_bytes = in.read(7);
    const std::size_t field_bytes = in.read(10);
    if (name_bytes > max_message_name_bytes || field_bytes > max_piece_bytes) {
        return std::nullopt;
    }
    for (std::uint8_t& byte : std::span{buffer}.first(name_bytes + field_bytes)) {
        byte = static_cast<std::uint8_t>(in.read(8));
    }
    return MessagePiece{{reinterpret_cast<const char*>(buffer.data()), name_bytes},
                        std::span{buffer}.subspan(name_bytes, field_bytes),
                        more};
}

}  // namespace footfall::snapshot
