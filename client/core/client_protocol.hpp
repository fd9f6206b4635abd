#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/core/client_match.hpp"
#include "proto/link/acks.hpp"

namespace footfall::wire {
struct Snapshot;
}  // namespace footfall::wire

namespace footfall::client {

/// A client above the transport: the server's payloads go in, and its own come out.
class ClientProtocol {
public:
    explicit ClientProtocol(ClientOptions options);
    ~ClientProtocol();
    ClientProtocol(const ClientProtocol&) = delete;
    ClientProtocol& operator=(const ClientProtocol&) = delete;

    /// `payload` is aligned to 8 bytes.
    void receive(transport::Bytes payload, transport::Time now);

    void set_input(const Command& input) { outbox_.set_input(input); }
    void decode_players() { options_.decoding = std::min(options_.decoding, Decoding::players); }

    /// Returns the payload to send, if one is due. It lasts until the next call.
    transport::Bytes update(transport::Time now);

    Result<> send_message(const link::EncodedMessage& message);
    /// As `update`, for the messages. They have payloads of their own, since commands may fill one.
    transport::Bytes due_messages(transport::Time now);

    /// As `update`, for what a client that is playing asks of the scene of a reload.
    transport::Bytes due_refetch(transport::Time now);

    /// Empty, or why it cannot go on.
    const std::string& failure() const { return failure_; }
    const std::string& warning() const { return warning_; }
    bool is_reloading() const { return match_ && (download_ || successor_); }
    bool predicts() const { return options_.predict; }
    /// Null until the scene has loaded. After a reload, an update replaces it.
    ClientMatch* match() { return match_.get(); }
    const ClientMatch* match() const { return match_.get(); }
    ClientStats stats() const;

private:
    struct Writer;

    bool read(transport::Bytes payload, transport::Time now);
    bool read_snapshot(const wire::Snapshot& sent, transport::Time now);
    void accept(const SessionTerms& terms);
    void load();
    /// The one that takes snapshots.
    ClientMatch* newest_match() const { return successor_ ? successor_.get() : match_.get(); }
    /// The match of the newest welcome's scene, or null while that is on its way.
    const ClientMatch* current_match() const { return download_ ? nullptr : newest_match(); }
    std::uint32_t next_event() const;
    transport::Bytes greeting(transport::Time now);
    transport::Bytes report(transport::Time now);

    ClientOptions options_;
    std::unique_ptr<Writer> writer_;
    std::optional<SessionTerms> terms_;  ///< Of the newest welcome.
    std::optional<Download> download_;
    Outbox outbox_;
    MessageOutbox message_outbox_;
    std::unique_ptr<ClientMatch> match_;
    std::unique_ptr<ClientMatch> successor_;  ///< After a reload, until it can take over.
    std::string failure_;
    std::string warning_;

    std::uint32_t sequence_ = 0;
    transport::Time hello_due_ = transport::Time::min();
    transport::Time send_due_ = transport::Time::min();
    std::size_t unsent_commands_ = 0;
    link::AckWindow arrivals_;
    transport::Time newest_arrived_at_{};
    transport::Time round_trip_{};
    std::uint64_t bad_payloads_ = 0;
    std::uint64_t scene_bytes_ = 0;
};

}  // namespace footfall::client
