#pragma once

#include "server/host/port.hpp"
#include "tools/commands/bench/loopback.hpp"

namespace footfall::bench {

/// As `bot --session bench` names it.
std::string session_name(std::size_t index);

/// The server's own hub, rooms and batched socket calls, driven by the caller's clock.
class TimedServer final : server::HubEvents, transport::DatagramSink {
public:
    /// The load must outlive it.
    TimedServer(const ServerLoad& load, const server::BoundSocket& socket);

    /// Reads what has arrived, and then plays a tick of the session, if one is named.
    const Exchange& take_turn(transport::Time now, const std::string* session, bool is_upkeep_due);

    /// Since the start, where `totals` may have been reset.
    server::StageTimes stages() const;

    ServerTotals totals;

private:
    void add_time(std::chrono::nanoseconds& total, auto work) const;
    void receive(transport::Time now);
    server::RoomPlan plan(const std::string& session) override;
    void send(const transport::Route& route, transport::Bytes datagram) override;

    const ServerLoad& load_;
    server::Venue venue_;
    server::Hub hub_;
    server::ReceiveBatch inbox_;
    server::SendBatch outbox_;
    Exchange exchange_;
};

}  // namespace footfall::bench
