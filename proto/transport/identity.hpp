#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "sim/result.hpp"
#include "sim/state/value.hpp"

namespace footfall::transport {

constexpr std::size_t max_name_bytes = 64;
constexpr std::string_view default_session = "default";

enum class Role : std::uint8_t { player, spectator };

std::string_view name_of(Role role);

/// At most `max_name_bytes` of UTF-8, with no control characters.
bool is_valid_name(std::string_view name);

/// Who a token admits, and to what.
struct Identity {
    std::uint64_t client_id = 0;  ///< The backend's account number: one connection at a time each.
    std::string session{default_session};
    std::string name;  ///< May be empty.
    Role role = Role::player;
    Table params;  ///< For the script's `on.join`. They share the user data with the two names.

    bool operator==(const Identity&) const = default;
};

/// The part of a private connect token that netcode leaves to the game.
using UserData = std::array<std::uint8_t, 256>;

Result<UserData> write_user_data(const Identity& identity);
Result<Identity> read_user_data(std::uint64_t client_id, const UserData& data);

}  // namespace footfall::transport
