#include <ctime>

#include <nlohmann/json.hpp>

#include "proto/transport/token.hpp"
#include "tools/lib/cli/command.hpp"
#include "tools/lib/cli/log.hpp"
#include "tools/lib/cli/output.hpp"
#include "tools/lib/game/params.hpp"
#include "tools/lib/hosting/addresses.hpp"
#include "tools/lib/hosting/key_file.hpp"
#include "tools/lib/hosting/secret_file.hpp"

namespace footfall::commands {
namespace {

struct TokenOptions {
    transport::Grant grant;
    std::vector<std::string> servers;
    std::vector<std::string> params;
    std::filesystem::path key_file;
    std::string role = "player";
    std::optional<std::uint64_t> client_id;
    std::filesystem::path out;
};

Result<transport::Grant> grant_of(const TokenOptions& options) {
    const Result<Table> params = game::params_from(options.params);
    if (!params) {
        return fail(params.error());
    }
    transport::Grant grant = options.grant;
    grant.identity.params = *params;
    grant.identity.client_id = options.client_id.value_or(transport::random_u64());
    grant.identity.role =
        options.role == "player" ? transport::Role::player : transport::Role::spectator;
    grant.unix_seconds = std::time(nullptr);
    const std::vector<std::string> usual{hosting::default_game_address};
    return hosting::reachable_addresses("--server",
                                        options.servers.empty() ? usual : options.servers)
        .map([&](const auto& servers) {
            grant.servers = servers;
            return grant;
        });
}

void print_token_as_json(const transport::ConnectToken& token, const transport::Grant& grant) {
    nlohmann::ordered_json json;
    json["token"] = to_base64(token);
    json["client_id"] = std::to_string(grant.identity.client_id);
    json["session"] = grant.identity.session;
    json["name"] = grant.identity.name;
    json["role"] = name_of(grant.identity.role);
    for (const transport::Address& server : grant.servers) {
        json["servers"].push_back(to_string(server));
    }
    json["expires_at"] = token.sealed.expires_at;
    cli::print_json(json);
}

Result<cli::Exit> make_token(const TokenOptions& options, const cli::Context& context) {
    if (std::error_code absent;
        std::filesystem::equivalent(options.out, options.key_file, absent)) {
        return fail(options.out.string() +
                    ": --out is the key file, and a key is never overwritten");
    }
    const auto key = hosting::load_key(options.key_file);
    if (!key) {
        return fail(key.error());
    }
    const auto grant = grant_of(options);
    const auto token = grant.and_then([&](const auto& terms) { return mint_token(terms, *key); });
    if (!token) {
        return fail(token.error());
    }
    if (!options.out.empty()) {
        const auto bytes = write_token(*token);
        const auto written = hosting::write_secret(
            options.out, std::string{bytes.begin(), bytes.end()}, hosting::Existing::replace);
        if (!written) {
            return fail(written.error());
        }
    }
    if (context.json) {
        print_token_as_json(*token, *grant);
    } else if (options.out.empty()) {
        fmt::print("{}\n", to_base64(*token));
    }
    return cli::Exit::success;
}

}  // namespace

cli::Command token_command() {
    auto options = std::make_shared<TokenOptions>();
    transport::Grant& grant = options->grant;
    return {
        .name = "token",
        .summary = "Mint a connect token, as a backend would",
        .details =
            "It prints a netcode 1.02 connect token in base64. A token makes one connection.",
        .examples =
            {"footfall token --session lobby --name Ada",
             "footfall token --key-file footfall.key --server 203.0.113.7:27500 --out ada.token"},
        .flags =
            {{"--server HOST:PORT", options->servers,
              "The server, 127.0.0.1:27500 if not given; repeat it to add fallbacks"},
             {"--key-file FILE", options->key_file, "The server's private key"},
             {"--session NAME", grant.identity.session, "The session to join or start"},
             {"--name NAME", grant.identity.name, "The player's name"},
             {"--role player|spectator", options->role, "Whether to play or to watch"},
             game::param_flag(options->params, "on.join"),
             {"--client-id N", options->client_id,
              "The account's number, by which a returning player is known; random if not given"},
             {"--expires S", grant.lifetime_seconds, "Seconds within which to connect", {1, 1e9}},
             {"--timeout S",
              grant.timeout_seconds,
              "Seconds of silence that end the connection",
              {1, 3600}},
             {"--out FILE", options->out, "Write the token's 2,048 bytes here instead"}},
        .run = [options](const cli::Context& context) { return make_token(*options, context); }};
}

}  // namespace footfall::commands
