#pragma once

#include "server/host/host.hpp"
#include "server/visibility/fog_of_war.hpp"
#include "tools/lib/cli/command.hpp"
#include "tools/lib/game/options.hpp"
#include "tools/lib/hosting/addresses.hpp"

namespace footfall::commands {

/// What the flags of `serve` say, as they were given.
struct ServeOptions {
    server::HostOptions host;
    game::SceneOptions scene;
    std::vector<std::string> params;
    std::uint32_t tick_rate = default_tick_rate;
    std::string listen = hosting::default_game_address;
    std::vector<std::string> public_addresses;
    std::string admin = hosting::default_admin_address;
    std::filesystem::path key_file;
    std::filesystem::path control_token_file;
    bool insecure = false;
    bool watch = false;
    std::optional<double> reconnect_time;
    std::optional<std::uint32_t> workers;
    std::optional<double> record_limit_mb;
    std::optional<double> view_distance;
    bool hide_unseen = false;
    std::optional<double> camera_distance;
    std::optional<double> earshot;
    std::vector<std::string> see_through;
    std::optional<double> duration;
    double drain_timeout = std::chrono::duration<double>{host.drain_timeout}.count();
    double empty_timeout = std::chrono::duration<double>{host.hub.empty_timeout}.count();
    double wait_timeout = std::chrono::duration<double>{host.hub.wait_timeout}.count();
};

std::vector<cli::Flag> serve_flags(ServeOptions& options);

/// Looks up the addresses and reads the key. An error names the flag or the file.
Result<server::HostOptions> host_options(const ServeOptions& options);

/// Null without --hide-unseen.
std::unique_ptr<visibility::FogOfWar> make_fog_of_war(const ServeOptions& options);

}  // namespace footfall::commands
