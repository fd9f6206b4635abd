#pragma once

#include <string>

#include "proto/snapshot/bits.hpp"
#include "sim/state/avatar.hpp"

namespace footfall::snapshot {

struct NameRecord {
    PlayerId player = 0;
    std::string name;
};

/// Only the first 255 bytes are sent, which is more than a token has room for.
inline void write_name(BitWriter& out, const NameRecord& record) {
    const std::string_view name = std::string_view{record.name}.substr(0, 255);
    out.write(record.player, 32);
    out.write(name.size(), 8);
    for (const char letter : name) {
        out.write(static_cast<std::uint8_t>(letter), 8);
    }
}

inline NameRecord read_name(BitReader& in) {
    NameRecord record{.player = in.read(32)};
    record.name.resize(in.read(8));
    for (char& letter : record.name) {
        letter = static_cast<char>(in.read(8));
    }
    return record;
}

}  // namespace footfall::snapshot
