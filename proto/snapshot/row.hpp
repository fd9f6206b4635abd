#pragma once

// A row is an entity as whole numbers in two's complement. On the wire its columns go in groups,
// and a group of zeros takes one bit.

#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "proto/snapshot/bits.hpp"
#include "sim/math/vec.hpp"
#include "sim/state/tuning.hpp"

namespace footfall::snapshot {

template <std::size_t columns>
using Row = std::array<std::uint32_t, columns>;

/// The nearest whole number of units, of which there are `scale` in 1.
inline std::uint32_t to_units(float value, float scale) {
    const float units = std::clamp(value * scale, -0x1p30F, 0x1p30F);
    return static_cast<std::uint32_t>(
        static_cast<std::int32_t>(units + std::copysign(0.5F, units)));
}

inline float from_units(std::uint32_t units, float scale) {
    return static_cast<float>(static_cast<std::int32_t>(units)) / scale;
}

/// A later server may have more choices than this build's `count`. Those read as the first.
template <class Choice>
Choice known(std::uint32_t value, std::size_t count) {
    return static_cast<Choice>(value < count ? value : 0);
}

/// Fills three columns.
template <std::size_t columns>
void put_vector(Row<columns>& row, std::size_t first, Vec3 value, float scale) {
    row[first] = to_units(value.x, scale);
    row[first + 1] = to_units(value.y, scale);
    row[first + 2] = to_units(value.z, scale);
}

template <std::size_t columns>
Vec3 vector_at(const Row<columns>& row, std::size_t first, float scale) {
    return {from_units(row[first], scale), from_units(row[first + 1], scale),
            from_units(row[first + 2], scale)};
}

/// Consecutive columns, each with the order of its code.
template <unsigned... orders>
struct Group {
    static constexpr std::size_t size = sizeof...(orders);

    /// `out` is a `BitWriter` or a `BitCursor`.
    static void write(auto& out, const std::uint32_t* values) {
        const bool any = std::accumulate(values, values + size, 0U, std::bit_or{}) != 0;
        out.write_flag(any);
        if (any) {
            (out.write_number(*values++, orders), ...);
        }
    }

    static void read(BitReader& in, std::uint32_t* values) {
        if (in.read_flag()) {
            ((*values++ = in.read_number(orders)), ...);
        }
    }
};

template <class... Groups>
struct Layout {
    using Values = Row<(Groups::size + ... + 0)>;

    static constexpr std::size_t size = Values{}.size();

    static void write(BitWriter& out, const std::uint32_t* values) {
        out.write_up_to(
            size * BitCursor::max_number_bits + sizeof...(Groups), [&](BitCursor& cursor) {
                (Groups::write(cursor, std::exchange(values, values + Groups::size)), ...);
            });
    }

    /// The values must be zero.
    static void read([[maybe_unused]] BitReader& in, [[maybe_unused]] std::uint32_t* values) {
        (Groups::read(in, std::exchange(values, values + Groups::size)), ...);
    }

    static void write(BitWriter& out, const Values& row) { write(out, row.data()); }

    static Values read(BitReader& in) {
        Values row{};
        read(in, row.data());
        return row;
    }
};

}  // namespace footfall::snapshot
