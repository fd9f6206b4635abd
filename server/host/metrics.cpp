#include "server/host/metrics.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <limits>

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

namespace footfall::server {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;

template <class T>
ClientMetric sample(T value, std::vector<ClientMetric::Label> labels = {}) {
    ClientMetric metric{.label = std::move(labels)};
    metric.counter.value = metric.gauge.value = static_cast<double>(value);
    return metric;
}

template <class T>
MetricFamily counter(std::string name, std::string help, T value) {
    return {std::move(name), std::move(help), MetricType::Counter, {sample(value)}};
}

template <class T>
MetricFamily gauge(std::string name, std::string help, T value) {
    return {std::move(name), std::move(help), MetricType::Gauge, {sample(value)}};
}

template <class Kind, std::size_t size>
MetricFamily by_reason(std::string name, std::string help,
                       const std::array<std::uint64_t, size>& counts) {
    MetricFamily family{std::move(name), std::move(help), MetricType::Counter};
    for (std::size_t i = 0; i < size; ++i) {
        const std::string reason{name_of(static_cast<Kind>(i))};
        if (reason != "none") {
            family.metric.push_back(sample(counts[i], {{"reason", reason}}));
        }
    }
    return family;
}

MetricFamily drops(const HostStatus& status) {
    auto family =
        by_reason<transport::Drop>("footfall_dropped_datagrams_total",
                                   "Datagrams that arrived and were not used.", status.hub.drops);
    family.metric.push_back(sample(status.play.bad_payloads, {{"reason", "bad_payload"}}));
    family.metric.push_back(sample(status.received.lost, {{"reason", "socket_overflow"}}));
    return family;
}

MetricFamily tick_histogram(const TickTimes& times) {
    ClientMetric metric;
    metric.histogram.sample_count = times.count();
    metric.histogram.sample_sum = times.total_seconds();
    for (std::chrono::microseconds limit{32}; limit < std::chrono::seconds{1}; limit *= 2) {
        metric.histogram.bucket.push_back(
            {times.count_below(limit), std::chrono::duration<double>{limit}.count()});
    }
    metric.histogram.bucket.push_back({times.count(), std::numeric_limits<double>::infinity()});
    return {"footfall_tick_duration_seconds",
            "The time that one tick of one session took, sending included.",
            MetricType::Histogram,
            {metric}};
}

std::uint64_t resident_bytes() {
    std::uint64_t mapped_pages = 0;
    std::uint64_t resident_pages = 0;
    std::ifstream{"/proc/self/statm"} >> mapped_pages >> resident_pages;
    return resident_pages * sysconf(_SC_PAGESIZE);
}

std::ptrdiff_t open_descriptors() {
    std::error_code ignored;
    return std::distance(std::filesystem::directory_iterator{"/proc/self/fd", ignored}, {});
}

}  // namespace

std::string metrics_text(const HostStatus& status) {
    using transport::Reason;
    const HubCounts& hub = status.hub;
    return prometheus::TextSerializer{}.Serialize({
        tick_histogram(status.ticks.times),
        counter("footfall_ticks_total", "Ticks played, over all sessions.",
                status.ticks.times.count()),
        counter("footfall_late_ticks_total",
                "Ticks that ended after the next was due, or were skipped.", status.ticks.late),
        counter("footfall_skipped_ticks_total", "Ticks given up after a stall.",
                status.ticks.skipped),
        gauge("footfall_players", "Connected players.", hub.players),
        gauge("footfall_spectators", "Connected spectators.", hub.spectators),
        gauge("footfall_sessions", "Running sessions.", status.sessions.size()),
        gauge("footfall_draining", "1 once the server admits nobody.", status.draining),
        counter("footfall_sessions_started_total", "Sessions started or resumed.",
                hub.sessions_started),
        counter("footfall_connections_total", "Handshakes completed.", hub.connections),
        counter("footfall_address_changes_total", "Connections that moved to a new address.",
                hub.address_changes),
        by_reason<Reason>("footfall_refusals_total", "Valid tokens turned away.", hub.refusals),
        by_reason<Reason>("footfall_disconnects_total", "Connections ended.", hub.disconnects),
        drops(status),
        counter("footfall_received_datagrams_total", "Datagrams read.", status.received.datagrams),
        counter("footfall_received_bytes_total", "UDP payload read.", status.received.bytes),
        counter("footfall_sent_datagrams_total", "Datagrams sent.", status.sent.datagrams),
        counter("footfall_sent_bytes_total", "UDP payload sent.", status.sent.bytes),
        counter("footfall_send_errors_total", "Datagrams that the system refused.",
                status.sent.lost),
        counter("footfall_snapshots_total", "Snapshots sent.", status.play.snapshots),
        counter("footfall_late_commands_total", "Commands that came after their tick.",
                status.play.late_commands),
        counter("footfall_missing_commands_total", "Ticks that a player had no command for.",
                status.play.missing_commands),
        counter("footfall_repeated_commands_total",
                "Ticks in which a player's last command stood in.", status.play.repeated_commands),
        counter("footfall_script_errors_total", "Hooks of the game's script that failed.",
                status.play.script_errors),
        counter("footfall_recorded_bytes_total", "Bytes of recordings written.",
                status.recorded_bytes),
        counter("footfall_recording_errors_total", "Failures to write a recording.",
                status.recording_errors),
        counter("process_cpu_seconds_total", "User and system CPU time.", status.cpu_seconds),
        gauge("process_resident_memory_bytes", "Resident memory.", resident_bytes()),
        gauge("process_open_fds", "Open file descriptors.", open_descriptors()),
    });
}

}  // namespace footfall::server
