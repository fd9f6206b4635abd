#pragma once

#include <doctest/doctest.h>

#include <array>

#include "client/capi/footfall.h"
#include "tests/serve/served.hpp"

namespace footfall::test {

/// A game that uses the C API.
class Connected {
public:
    Connected(const Served& server, std::uint64_t client_id) {
        const FootfallGrant grant{
            .size = sizeof grant, .client_id = client_id, .servers = server.address.c_str()};
        std::array<std::uint8_t, FOOTFALL_TOKEN_SIZE> token{};
        REQUIRE(footfall_mint_token(&grant, token.data(), token.size()) == FOOTFALL_OK);
        REQUIRE(footfall_connect(nullptr, token.data(), token.size(), &client_) == FOOTFALL_OK);
    }
    ~Connected() { footfall_close(client_); }
    Connected(const Connected&) = delete;
    Connected& operator=(const Connected&) = delete;

    FootfallStatus update() {
        footfall_update(
            client_,
            std::chrono::duration<double>{std::chrono::steady_clock::now() - began_}.count());
        FootfallStatus status{.size = sizeof status};
        REQUIRE(footfall_get_status(client_, &status) == FOOTFALL_OK);
        return status;
    }

    FootfallEnding ending(const std::function<void()>& meanwhile = [] {}) {
        eventually([&] {
            meanwhile();
            return update().phase == FOOTFALL_PHASE_ENDED;
        });
        return update().ending;
    }

private:
    FootfallClient* client_ = nullptr;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace footfall::test
