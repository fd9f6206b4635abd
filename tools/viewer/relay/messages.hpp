#pragma once

// The messages to the page, as web/src/messages.ts declares them. Everything about the game is
// read through footfall.h, as an engine would read it.

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "client/capi/footfall.h"
#include "tools/viewer/http/web_server.hpp"

namespace footfall::viewer {

using ClientHandle = std::unique_ptr<FootfallClient, decltype(&footfall_close)>;

/// The page works about the level's origin, where floats are fine enough for any level.
inline constexpr FootfallOptions page_options{.size = sizeof(FootfallOptions),
                                              .flags = FOOTFALL_OPTION_CENTERED};

/// Reads one of the API's structs. Throws if the call fails.
template <class Struct, class Function, class... Arguments>
Struct get(Function function, Arguments... arguments) {
    Struct value{.size = sizeof(Struct)};
    if (function(arguments..., &value) != FOOTFALL_OK) {
        throw std::runtime_error{footfall_last_error()};
    }
    return value;
}

std::string hello_message(std::string_view source, std::string_view title, bool spectate = false);
std::string failure_message(std::string_view text);

/// Sends the level's triangles, and then the rest of it.
void send_level(Page& page, FootfallClient* client);

/// Each of these appends an element to the inside of a JSON array.
void append_player(std::string& list, const FootfallClient* client, const FootfallPlayer& player);
void append_events(std::string& list, const FootfallClient* client);

/// `more` is further members, each after a comma.
std::string frame_message(const FootfallClient* client, std::uint64_t tick, std::string_view events,
                          std::string_view more = {});

}  // namespace footfall::viewer
