#pragma once

#include <cstdint>

namespace footfall::client {

/// How much of each snapshot a client decodes. It acknowledges the whole of it in any case, so the
/// server works as for any other client. Less than `all` is for a load test's bots, which neither
/// predict nor draw.
enum class Decoding : std::uint8_t {
    all,
    players,  ///< All but a script's state.
    own,      ///< Only events, messages, and the exact own player if it was asked for.
};

}  // namespace footfall::client
