#include "proto/transport/datagram.hpp"

namespace footfall::transport {
namespace {

struct ReasonText {
    std::string_view name;
    std::string_view description;
};

constexpr std::array<ReasonText, reason_kinds> reason_texts{{
    {"none", "no reason was given"},
    {"session_full", "the session is full"},
    {"server_full", "the server is full"},
    {"draining", "the server is about to shut down and admits nobody"},
    {"other_version", "the server speaks a different protocol version"},
    {"bad_identity", "the token's user data does not hold a valid session, name and role"},
    {"shutdown", "the server shut down"},
    {"timed_out", "the connection timed out"},
    {"left", "the client left"},
    {"misbehaved", "the client broke the protocol"},
    {"replaced", "the same client id connected from elsewhere"},
    {"session_failed", "the session could not go on"},
    {"match_over", "the match is over"},
    {"kicked", "the player has been kicked from this session"},
    {"ended_by_backend", "the game's backend ended the session"},
    {"no_such_session", "there is no such session, and only the game's backend can create one"},
    {"already_connected", "another client with the same client id is already connected"},
    {"reloaded", "the server has reloaded its game; connect again"},
}};

}  // namespace

std::string_view name_of(Reason reason) {
    return reason_texts.at(static_cast<std::size_t>(reason)).name;
}

std::string_view describe(Reason reason) {
    return reason_texts.at(static_cast<std::size_t>(reason)).description;
}

}  // namespace footfall::transport
