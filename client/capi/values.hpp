#pragma once

#include <span>
#include <vector>

#include "client/capi/axes.hpp"
#include "proto/link/message_writer.hpp"
#include "sim/state/value.hpp"

namespace footfall::capi {

inline constexpr std::size_t max_given_values = 8192;

/// Converts between the caller's values and encoded tables, in memory that it uses again. What it
/// returns lasts until the next call of the same function.
class ValueCodec {
public:
    /// `what` names the caller's array in a refusal.
    std::span<const std::uint8_t> encode(const FootfallValue* values, std::size_t count,
                                         const Axes& axes, const char* what);
    Table table_of(const FootfallValue* values, std::size_t count, const Axes& axes,
                   const char* what);

    /// The values point into the message.
    std::span<const FootfallValue> decode(const link::EncodedMessage& message, const Axes& axes);

private:
    link::MessageWriter writer_;
    link::MessageReader reader_;
    std::vector<link::MessageValue> given_;
    std::vector<FootfallValue> lent_;
};

}  // namespace footfall::capi
