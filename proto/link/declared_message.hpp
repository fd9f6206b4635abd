#pragma once

#include "proto/link/message.hpp"
#include "sim/state/declarations.hpp"

namespace footfall::link {

/// `check_message` for one that is encoded, and whose values a `MessageReader` has given. It
/// allocates nothing for a message whose every value has just the type of its field.
Result<> check_declared(const EncodedMessage& message, std::span<const MessageValue> values,
                        const Declarations& declared);

}  // namespace footfall::link
