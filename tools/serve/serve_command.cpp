#include <charconv>
#include <csignal>
#include <cstdlib>

#include <nlohmann/json.hpp>

#include "server/host/host.hpp"
#include "server/host/lossy_log.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/interrupt.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/output.hpp"
#include "tools/level/options.hpp"
#include "tools/serve/addresses.hpp"
#include "tools/serve/key_file.hpp"
#include "tools/tuning/tuning_file.hpp"

namespace footfall {
namespace {

constexpr double most_session_players = 256;
constexpr double most_sessions = 1024;
constexpr double most_workers = 256;
constexpr double most_seconds = 1e9;

struct ServeOptions {
    HostOptions host;
    LevelOptions level;
    std::filesystem::path tuning;
    std::uint32_t tick_rate = default_tick_rate;
    std::string listen = default_game_address;
    std::vector<std::string> public_addresses;
    std::string admin = default_admin_address;
    std::filesystem::path key_file;
    bool insecure = false;
    std::optional<std::uint32_t> workers;
    std::optional<double> record_limit_mb;
    std::optional<double> duration;
    double drain_timeout = std::chrono::duration<double>{host.drain_timeout}.count();
    double empty_timeout = std::chrono::duration<double>{host.hub.empty_timeout}.count();
};

std::chrono::milliseconds in_milliseconds(double seconds) {
    return std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>{seconds});
}

Result<> read_addresses(const ServeOptions& options, HostOptions& host) {
    const auto listen = flag_address("--listen", options.listen);
    if (!listen) {
        return fail(listen.error());
    }
    host.listen = *listen;
    if (options.admin != "off") {
        const auto admin = flag_address("--admin", options.admin);
        if (!admin) {
            return fail(admin.error());
        }
        host.admin = *admin;
    }
    return reachable_addresses("--public-address", options.public_addresses)
        .map([&](const auto& addresses) { host.hub.public_addresses = addresses; });
}

Result<> read_key(const ServeOptions& options, HostOptions& host) {
    const auto key = load_key(options.key_file);
    if (!key) {
        return fail(key.error());
    }
    host.hub.key = *key;
    for (const transport::Address& address : {host.listen, host.admin.value_or(host.listen)}) {
        if (*key != transport::development_key() || address.is_loopback()) {
            continue;
        }
        if (!options.insecure) {
            return fail(
                to_string(address) +
                " is not a loopback address, and the development key is public: give "
                "--key-file (`footfall keygen` makes a key), or --insecure to let anyone in");
        }
        cli::log_warning("anyone who can reach {} can use it: the development key is public",
                         to_string(address));
    }
    return {};
}

Result<> read_agones_port(HostOptions& host) {
    const char* variable = std::getenv("AGONES_SDK_HTTP_PORT");
    const std::string_view text = variable == nullptr ? "" : variable;
    if (text.empty()) {
        return {};
    }
    std::uint16_t port = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, port).ptr != end || port == 0) {
        return fail("AGONES_SDK_HTTP_PORT: " + io::in_quotes(text) + " is not a port");
    }
    host.agones_port = port;
    return {};
}

Result<HostOptions> host_options(const ServeOptions& options) {
    HostOptions host = options.host;
    if (host.record_folder.empty() && (host.resume || options.record_limit_mb)) {
        return fail(std::string{host.resume ? "--resume" : "--record-limit"} +
                    " needs --record, the folder of recordings");
    }
    const std::filesystem::path& level = options.level.path;
    host.level_name = level.empty() ? "playground" : level.filename().string();
    host.workers = options.workers.value_or(0);
    host.record_limit_bytes = static_cast<std::uint64_t>(options.record_limit_mb.value_or(0) * 1e6);
    host.drain_timeout = in_milliseconds(options.drain_timeout);
    host.hub.empty_timeout = in_milliseconds(options.empty_timeout);
    host.handle_signals = true;
    if (options.duration) {
        host.duration = in_milliseconds(*options.duration);
    }
    return read_addresses(options, host)
        .and_then([&] { return read_key(options, host); })
        .and_then([&] { return read_agones_port(host); })
        .map([&] { return host; });
}

void print_totals_as_json(const HostStatus& status) {
    const TickTimes& times = status.ticks.times;
    nlohmann::ordered_json json;
    json["ticks"] = times.count();
    json["late_ticks"] = status.ticks.late;
    json["skipped_ticks"] = status.ticks.skipped;
    json["peak_players"] = status.hub.peak_players;
    json["tick_ms"]["p50"] = times.quantile_ms(0.5);
    json["tick_ms"]["p99"] = times.quantile_ms(0.99);
    json["tick_ms"]["max"] = times.max_ms();
    json["sessions"] = status.hub.sessions_started;
    json["connections"] = status.hub.connections;
    json["seconds"] = status.uptime_seconds;
    json["cpu_seconds"] = status.cpu_seconds;
    json["received_bytes"] = status.received.bytes;
    json["sent_bytes"] = status.sent.bytes;
    json["dropped_datagrams"] = status.dropped_datagrams();
    json["recorded_bytes"] = status.recorded_bytes;
    json["recording_errors"] = status.recording_errors;
    cli::print_json(json);
}

void print_totals(const HostStatus& status) {
    const TickTimes& times = status.ticks.times;
    fmt::print("Served {} for {:.1f} s, with at most {} at once.\n",
               cli::counted(status.hub.sessions_started, "session"), status.uptime_seconds,
               cli::counted(status.hub.peak_players, "player"));
    fmt::print("Ticks     {} played, {} late; {:.2f} ms median, {:.2f} ms p99, {:.2f} ms at most\n",
               cli::with_commas(times.count()), cli::with_commas(status.ticks.late),
               times.quantile_ms(0.5), times.quantile_ms(0.99), times.max_ms());
    fmt::print("Traffic   {} in, {} out; {} dropped\n", cli::byte_size(status.received.bytes),
               cli::byte_size(status.sent.bytes),
               cli::counted(status.dropped_datagrams(), "datagram"));
    if (status.recorded_bytes + status.recording_errors > 0) {
        fmt::print("Recorded  {}; {}\n", cli::byte_size(status.recorded_bytes),
                   cli::counted(status.recording_errors, "error"));
    }
}

/// Destroying the host lets these end the process again, with a status that would read as a
/// failure.
void block_interrupts() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

Result<cli::Exit> serve(const ServeOptions& options, const cli::Context& context) {
    const auto settings = host_options(options);
    if (!settings) {
        return fail(settings.error());
    }
    // A closed log pipe and a limit on file size become failed writes, and the game goes on.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    never_wait_for_logs();
    cli::catch_interrupts();  // Until the host takes over.
    auto host = load_tuning(options.tuning)
                    .and_then([&](const Tuning& tuning) {
                        return load_scene(options.level.source(), tuning, options.tick_rate);
                    })
                    .and_then([&](const Scene& scene) { return Host::start(scene, *settings); });
    if (!host) {
        return fail(host.error());
    }
    if (cli::interrupted()) {
        host->drain();
    }
    if (const auto admin = host->admin_address()) {
        cli::log_info("admin pages at http://{}", to_string(*admin));
    }
    cli::log_info("serving {} at {} Hz, listening on {}", settings->level_name, options.tick_rate,
                  to_string(host->address()));
    const HostStatus totals = host->wait();
    (context.json ? print_totals_as_json : print_totals)(totals);
    block_interrupts();
    return cli::Exit::success;
}

std::vector<cli::Flag> serve_flags(ServeOptions& options) {
    HostOptions& host = options.host;
    std::vector<cli::Flag> flags{
        {"--listen HOST:PORT", options.listen, "The UDP address; [::]:PORT takes IPv4 and IPv6"},
        {"--public-address HOST:PORT", options.public_addresses,
         "An address that tokens name, where NAT or a container hides the real one"},
        {"--admin HOST:PORT", options.admin, "The HTTP address for health and metrics, or \"off\""},
        {"--key-file FILE", options.key_file, "The private key that tokens are made with"},
        {"--insecure", options.insecure, "Allow the public development key beyond loopback"},
        {"--record DIR", host.record_folder, "Keep a recording of each session in this folder"},
        {"--record-limit MB",
         options.record_limit_mb,
         "Delete the oldest recordings when the folder holds more than this",
         {0.001, 1e9}},
        {"--resume", host.resume, "Go on with the sessions that a crash cut short"},
        {"--max-players N",
         host.hub.max_players,
         "Players in each session",
         {1, most_session_players}},
        {"--max-sessions N", host.hub.max_sessions, "Sessions at once", {1, most_sessions}},
        {"--workers N",
         options.workers,
         "Threads that play sessions; one for each processor if not given",
         {1, most_workers}},
        {"--duration S", options.duration, "Stop after this many seconds", {0, most_seconds}},
        {"--drain-timeout S",
         options.drain_timeout,
         "Seconds that matches may go on after SIGTERM",
         {0, most_seconds}},
        {"--empty-timeout S",
         options.empty_timeout,
         "Seconds after which an empty session ends",
         {0, most_seconds}},
        {"--tuning FILE", options.tuning, "The game's rules, in TOML"},
        {"--tick-rate HZ", options.tick_rate, "Ticks in a second", {min_tick_rate, max_tick_rate}},
        {"--snapshot-rate HZ",
         host.session.snapshot_rate,
         "Snapshots in a second, at most one a tick",
         {10, max_tick_rate}},
        {"--bandwidth KBIT",
         host.session.down_kbit_s,
         "The most kbit/s of packed snapshots for one client",
         {32, 10'000}},
        {"--seed N", host.seed, "The seed of every session, in place of a random one"}};
    add_level_flags(flags, options.level);
    return flags;
}

}  // namespace

cli::Command serve_command() {
    auto options = std::make_shared<ServeOptions>();
    return {.name = "serve",
            .summary = "Host sessions on one UDP port",
            .details =
                "A session starts when the first token names it. SIGTERM or Ctrl-C stops admitting "
                "players and lets matches go on until --drain-timeout; a second one stops at once. "
                "If AGONES_SDK_HTTP_PORT is set, the server reports to that Agones sidecar.",
            .examples =
                {"footfall serve --record recordings",
                 "footfall serve --level arena.glb --listen '[::]:27500' --key-file footfall.key"},
            .flags = serve_flags(*options),
            .run = [options](const cli::Context& context) { return serve(*options, context); }};
}

}  // namespace footfall
