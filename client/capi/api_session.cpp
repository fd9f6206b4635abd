// Tokens, connecting, and the calls of each frame.

#include <chrono>
#include <cmath>

#include "client/capi/handle.hpp"

namespace footfall::capi {
namespace {

/// A token in base64 with room for line breaks, and a key in any of its forms.
constexpr std::size_t max_token_text_bytes = 8192;
constexpr std::size_t max_key_text_bytes = 1024;
/// Any clock in seconds stays below this, and its microseconds fit in 64 bits.
constexpr double max_clock_seconds = 1e12;

std::vector<transport::Address> read_servers(std::string_view list) {
    std::vector<transport::Address> servers;
    while (!list.empty()) {
        const std::string_view first = list.substr(0, list.find(','));
        servers.push_back(accepted(transport::parse_address(first), FOOTFALL_ERROR_ARGUMENT));
        list.remove_prefix(std::min(list.find_first_not_of(", ", first.size()), list.size()));
    }
    return servers;
}

transport::Grant read_grant(const FootfallGrant& given) {
    require(given.spectator <= 1, "grant.spectator is neither 0 nor 1");
    require(given.timeout_seconds <= INT32_MAX, "grant.timeout_seconds is too large");
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    transport::Grant grant{
        .servers = read_servers(&present(given.servers, "grant.servers")),
        .unix_seconds = static_cast<std::uint64_t>(now / std::chrono::seconds{1})};
    grant.identity.client_id = given.client_id != 0 ? given.client_id : transport::random_u64();
    grant.identity.role =
        given.spectator != 0 ? transport::Role::spectator : transport::Role::player;
    if (given.session != nullptr) {
        grant.identity.session = given.session;
    }
    if (given.name != nullptr) {
        grant.identity.name = given.name;
    }
    grant.identity.params =
        ValueCodec{}.table_of(given.params, given.param_count, {}, "grant.params");
    if (given.lifetime_seconds != 0) {
        grant.lifetime_seconds = given.lifetime_seconds;
    }
    if (given.timeout_seconds != 0) {
        grant.timeout_seconds = static_cast<std::int32_t>(given.timeout_seconds);
    }
    return grant;
}

transport::Key read_key(const FootfallGrant& grant) {
    if (grant.key == nullptr && grant.key_size == 0) {
        return transport::development_key();
    }
    require(grant.key_size <= max_key_text_bytes, "grant.key_size is too large for a key");
    const char& text = present(static_cast<const char*>(grant.key), "grant.key");
    return accepted(transport::parse_key({&text, grant.key_size}));
}

void advance(FootfallClient& client, double seconds) {
    require(std::fabs(seconds) < max_clock_seconds, "seconds is not a time");
    require(!client.first_seconds || seconds >= client.last_seconds,
            "seconds is less than in the last update");
    client.first_seconds = client.first_seconds.value_or(seconds);
    client.last_seconds = seconds;
    client.lent_names.clear();
    const Result<> updated = client.game->update(seconds - *client.first_seconds, client.log);
    client.notice_scene();
    if (const Scene* scene = client.game->scene()) {
        client.footfalls.observe(client.game->view(), client.game->status().own_id, *scene);
    }
    client.view_changes.observe(client.game->view());
    if (!updated) {
        refuse(FOOTFALL_ERROR_ENDED, updated.error().message);
    }
}

}  // namespace
}  // namespace footfall::capi

using namespace footfall;
using namespace footfall::capi;

FootfallResult footfall_mint_token(const FootfallGrant* grant, void* token, size_t capacity) {
    return guarded([&] {
        static_assert(transport::token_bytes == FOOTFALL_TOKEN_SIZE);
        const FootfallGrant given = read_struct(grant, "grant");
        std::uint8_t& out = present(static_cast<std::uint8_t*>(token), "token");
        require(capacity >= FOOTFALL_TOKEN_SIZE, "capacity is less than FOOTFALL_TOKEN_SIZE");
        const auto minted = accepted(transport::mint_token(read_grant(given), read_key(given)));
        std::ranges::copy(transport::write_token(minted), &out);
    });
}

FootfallResult footfall_connect(const FootfallOptions* options, const void* token,
                                size_t token_size, FootfallClient** client) {
    return guarded([&] {
        present(client, "client") = nullptr;
        const FootfallOptions chosen = read_options(options);
        const std::uint8_t& bytes = present(static_cast<const std::uint8_t*>(token), "token");
        require(token_size <= max_token_text_bytes, "token_size is too large for a token");
        const client::ClientOptions wanted{
            .predict = (chosen.flags & FOOTFALL_OPTION_NO_PREDICTION) == 0,
            .sync_events = (chosen.flags & FOOTFALL_OPTION_SYNC_EVENTS) != 0};
        auto game = make_remote_game(accepted(transport::read_token({&bytes, token_size})), wanted);
        *client = make_client(accepted(std::move(game), FOOTFALL_ERROR_NETWORK), chosen);
    });
}

void footfall_close(FootfallClient* client) {
    guarded([&] { delete client; });
}

FootfallResult footfall_set_input(FootfallClient* client, const FootfallInput* input) {
    return guarded([&] {
        const Command command = read_input(present(client, "client"), 0, input);
        client->game->set_input(command);
    });
}

FootfallResult footfall_update(FootfallClient* client, double seconds) {
    const FootfallResult result = guarded([&] { advance(present(client, "client"), seconds); });
    if (client != nullptr) {
        // Outside the guard, so that the caller's code runs in the caller's floating-point mode.
        for (const LogLine& line : client->log) {
            if (client->options.log != nullptr) {
                client->options.log(client->options.log_context, line.level, line.text.c_str());
            }
        }
        client->log.clear();
    }
    return result;
}

FootfallResult footfall_get_status(const FootfallClient* client, FootfallStatus* status) {
    return guarded([&] {
        const capi::Game& game = *present(client, "client").game;
        const client::View& view = game.view();
        FootfallStatus now = game.status();
        now.tick = static_cast<std::uint64_t>(view.tick);
        now.others_tick = view.others_tick;
        if (!std::ranges::binary_search(view.players, now.own_id, {}, &Avatar::id)) {
            now.own_id = 0;
        }
        now.player_count = count_of(view.players);
        now.projectile_count = count_of(view.projectiles);
        now.platform_count = count_of(view.platforms);
        now.prop_count = count_of(view.props);
        now.event_count = count_of(game.events()) + count_of(client->footfalls.events());
        now.scripted = game.scene() != nullptr && game.scene()->script;
        now.finished = view.game.result.has_value();
        now.entity_count = static_cast<std::uint32_t>(entity_count(view.game));
        now.message_count = count_of(game.messages());
        now.entered_count = count_of(client->view_changes.entered());
        now.left_count = count_of(client->view_changes.left());
        now.scene_version = client->scene_version;
        now.level_version = client->level_version;
        write_struct(now, status, "status");
    });
}
