#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/bots/swarm.hpp"
#include "tools/lib/cli/interrupt.hpp"
#include "tools/lib/cli/log.hpp"
#include "tools/lib/cli/output.hpp"
#include "tools/lib/hosting/key_file.hpp"
#include "tools/lib/io/numbers.hpp"

namespace footfall::commands {
namespace {

constexpr std::uint64_t max_token_file_bytes = 8192;
constexpr double saturated_share = 0.9;

struct BotCommandOptions {
    std::string connect = "127.0.0.1:27500";
    std::filesystem::path key_file;
    std::vector<std::filesystem::path> token_files;
    std::vector<std::filesystem::path> input_files;
    bots::SwarmOptions swarm;
    bots::BotFlags bots;
};

/// Runs with the same seed in the same session are the same players, so they get their characters
/// back from a server that has resumed.
std::uint64_t first_id_for(std::uint64_t seed, std::string_view session) {
    for (const char letter : session) {
        seed = Random{seed, 0, static_cast<unsigned char>(letter)}.next();
    }
    return seed >> 12U;
}

/// A token says where to connect and as whom, and works once.
Result<> read_tokens(const std::vector<std::filesystem::path>& files, bots::SwarmOptions& swarm) {
    if (files.empty()) {
        return {};
    }
    if (swarm.count != 1 || swarm.sessions != 1 || swarm.churn_seconds || swarm.first_client_id) {
        return fail(
            "--token gives one bot for each token, so it takes no --count, --sessions, --churn or "
            "--first-id");
    }
    for (const std::filesystem::path& file : files) {
        const auto token =
            io::read_file(file, max_token_file_bytes).and_then([&](const std::string& bytes) {
                return transport::read_token(
                           {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()})
                    .map_error([&](const Error& error) {
                        return Error{file.string() + ": " + error.message};
                    });
            });
        if (!token) {
            return fail(token.error());
        }
        swarm.tokens.push_back(*token);
    }
    swarm.count = static_cast<std::uint32_t>(files.size());
    swarm.server = swarm.tokens.front().terms.servers.front();
    return {};
}

Result<> add_inputs(const BotCommandOptions& options, bots::BotOptions& bots) {
    if (options.input_files.empty()) {
        return {};
    }
    if (options.bots.behavior) {
        return fail("--inputs says what the bots do, so it takes no --behavior");
    }
    return bots::read_inputs(options.input_files).map([&](bots::RecordedInputs inputs) {
        if (inputs.is_cut) {
            cli::log_warning("--inputs: only the first {} commands are used",
                             io::with_commas(inputs.commands));
        }
        cli::log_info("replaying the commands of {}", io::counted(inputs.tracks.size(), "player"));
        bots.inputs = std::make_shared<const bots::RecordedInputs>(std::move(inputs));
    });
}

Result<cli::Exit> run_bots(const BotCommandOptions& options, const cli::Context& context) {
    const Result<transport::Address> server = client::resolve_address(options.connect);
    if (!server) {
        return fail("--connect: " + server.error().message);
    }
    const Result<transport::Key> key = hosting::load_key(options.key_file);
    if (!key) {
        return fail(key.error());
    }
    bots::SwarmOptions swarm = options.swarm;
    if (swarm.sessions > swarm.count) {
        return fail(fmt::format("--count is the bots in all, and {} cannot fill {}",
                                io::counted(swarm.count, "bot"),
                                io::counted(swarm.sessions, "session")));
    }
    swarm.server = *server;
    swarm.key = *key;
    if (const Result<> read = read_tokens(options.token_files, swarm); !read) {
        return fail(read.error());
    }
    swarm.bots = options.bots.options();
    if (const Result<> added = add_inputs(options, swarm.bots); !added) {
        return fail(added.error());
    }
    if (options.bots.seed && !swarm.first_client_id) {
        swarm.first_client_id = first_id_for(*options.bots.seed, swarm.session);
    }

    cli::catch_interrupts();
    cli::log_info("connecting {} to {}", io::counted(swarm.count, "bot"), to_string(swarm.server));
    const Result<bots::SwarmReport> report = bots::run_swarm(swarm);
    if (!report) {
        return fail(report.error());
    }
    for (const auto& [cause, count] : report->problems) {
        cli::log_warning("{}: {}", io::counted(count, "bot"), cause);
    }
    if (report->busiest_thread > saturated_share && report->seconds >= 1) {
        cli::log_warning(
            "a thread of the bots was busy for {:.0f} % of the time, so they may have sent less "
            "than players would; give more --threads or --no-predict, or use more machines",
            100 * report->busiest_thread);
    }
    if (context.json) {
        cli::print_json(bots::to_json(*report));
    } else {
        fmt::print("{}", bots::to_text(*report));
    }
    return report->ok() ? cli::Exit::success : cli::Exit::check_failed;
}

}  // namespace

cli::Command bot_command() {
    auto options = std::make_shared<BotCommandOptions>();
    bots::SwarmOptions& swarm = options->swarm;
    cli::Command command{
        .name = "bot",
        .summary = "Load a server with bots, each a real client with its own socket",
        .details = "Exits with 1 if a bot could not connect or lost its connection.",
        .examples = {"footfall bot --connect 127.0.0.1:27500 --count 32 --duration 20",
                     "footfall bot --count 256 --sessions 4 --latency 150 --jitter 30 --loss 10",
                     "footfall bot --count 1024 --sessions 16 --no-predict --inputs playtest.ffr"},
        .flags = {{"--connect HOST:PORT", options->connect, "The server"},
                  {"--key-file FILE", options->key_file,
                   "The server's private key, in place of the development key"},
                  {"--token FILE", options->token_files,
                   "Join with a backend's connect token, in place of --connect and the key; repeat "
                   "it for more bots"},
                  {"--count N", swarm.count, "How many bots in all", {1, bots::max_bots}},
                  {"--sessions N",
                   swarm.sessions,
                   "How many sessions to spread them over",
                   {1, bots::max_bots}},
                  {"--session NAME", swarm.session,
                   "The session; several are NAME-1, NAME-2 and so on"},
                  {"--duration SECONDS",
                   swarm.seconds,
                   "How long to play once all have joined; otherwise until interrupted",
                   {0, bots::max_swarm_seconds}},
                  {"--churn SECONDS",
                   swarm.churn_seconds,
                   "Replace each bot with a new one after about this long",
                   {0.1, bots::max_swarm_seconds}},
                  {"--inputs RECORDING", options->input_files,
                   "Replay its players' commands, in place of a behaviour; repeat it for more"},
                  {"--threads N",
                   swarm.threads,
                   "Otherwise one for each 256 bots, up to one for each core",
                   {1, bots::max_swarm_threads}},
                  {"--join-timeout SECONDS",
                   swarm.join_seconds,
                   "Bots that are not playing by then have failed",
                   {0.1, 86400}},
                  {"--first-id N", swarm.first_client_id,
                   "Count client ids from this; otherwise they follow from --seed, or are random"}},
        .run = [options](const cli::Context& context) { return run_bots(*options, context); }};
    options->bots.add_to(command.flags);
    return command;
}

}  // namespace footfall::commands
