#include "tools/commands/serve/totals.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/lib/cli/output.hpp"
#include "tools/lib/io/numbers.hpp"

namespace footfall::commands {

void print_totals_as_json(const server::HostStatus& status) {
    const server::TickTimes& times = status.ticks.times;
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

void print_totals(const server::HostStatus& status) {
    const server::TickTimes& times = status.ticks.times;
    fmt::print("Served {} for {:.1f} s, with at most {} at once.\n",
               io::counted(status.hub.sessions_started, "session"), status.uptime_seconds,
               io::counted(status.hub.peak_players, "player"));
    fmt::print("Ticks     {} played, {} late; {:.2f} ms median, {:.2f} ms p99, {:.2f} ms at most\n",
               io::with_commas(times.count()), io::with_commas(status.ticks.late),
               times.quantile_ms(0.5), times.quantile_ms(0.99), times.max_ms());
    fmt::print("Traffic   {} in, {} out; {} dropped\n", io::byte_size(status.received.bytes),
               io::byte_size(status.sent.bytes),
               io::counted(status.dropped_datagrams(), "datagram"));
    if (status.recorded_bytes + status.recording_errors > 0) {
        fmt::print("Recorded  {}; {}\n", io::byte_size(status.recorded_bytes),
                   io::counted(status.recording_errors, "error"));
    }
}

}  // namespace footfall::commands
