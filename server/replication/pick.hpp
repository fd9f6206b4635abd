#pragma once

#include <span>

#include "proto/snapshot/record.hpp"
#include "server/replication/slots.hpp"

namespace footfall::server {

/// A record's body, somewhere in `RecordEncoder::bodies`.
struct EncodedRecord {
    std::uint32_t first_word = 0;
    std::uint32_t bits = 0;  ///< 0 until it has been encoded.
};

/// One record for one client, or all the players'. In the plain format, `body` only gives its size.
struct Pick {
    snapshot::RecordHeader header;
    EncodedRecord body;
    std::uint16_t count = 1;
    /// The cache's slot for the entity, or `no_slot` if the record says that it is not in view. The
    /// header has the client's.
    std::uint16_t source = 0;
};

constexpr EncodedRecord plain_body(std::size_t bytes) {
    return {.bits = static_cast<std::uint32_t>(bytes * 8)};
}

/// What a record takes in a datagram, after `previous` or at the start.
inline std::size_t bits_of(const Pick& pick, const Pick* previous) {
    using snapshot::HeaderCoder;
    return pick.body.bits +
           HeaderCoder::size_of(pick.header, previous != nullptr
                                                 ? HeaderCoder::after(previous->header)
                                                 : snapshot::RecordHeader{});
}

/// What records take in one datagram.
inline std::size_t total_bits(std::span<const Pick> picks) {
    std::size_t bits = 0;
    const Pick* previous = nullptr;
    for (const Pick& pick : picks) {
        bits += bits_of(pick, previous);
        previous = &pick;
    }
    return bits;
}

}  // namespace footfall::server
