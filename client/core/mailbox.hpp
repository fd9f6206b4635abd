#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/link/message.hpp"
#include "proto/link/message_queue.hpp"
#include "proto/transport/datagram.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::client {

/// A client's messages that the server has yet to take.
inline constexpr std::size_t max_unsent_messages = 64;

/// Keeps each of a client's messages until the server has taken it.
class MessageOutbox {
public:
    MessageOutbox();

    /// Refuses one that is malformed, or that the scene's script does not declare.
    Result<> add(const link::EncodedMessage& message, const Scene& scene);

    /// `taken` is the low bits of how many the server has.
    void acknowledge(std::uint32_t taken);

    /// The number of the next message to send, which is the oldest again once the server has taken
    /// none for `patience`. There is nothing to send if the queue ends there.
    std::uint64_t next_due(transport::Time now, transport::Time patience);
    /// Those before `end` have now been sent.
    void sent_until(std::uint64_t end) { sent_ = end; }

    const link::MessageQueue& queue() const { return queue_; }

private:
    link::MessageQueue queue_;
    link::MessageReader reader_;
    std::uint64_t sent_ = 0;
    std::uint64_t awaited_ = 0;        ///< The oldest message that was not taken,
    transport::Time waiting_since_{};  ///< and when the wait for it began.
};

/// Puts the server's messages together from their pieces, and gives each out once.
class MessageInbox {
public:
    /// How many pieces have been taken, wrapping round.
    std::uint32_t next_piece() const { return next_piece_; }

    /// Takes the piece of that number. False if it ends a message that is malformed, which is
    /// dropped.
    bool take(const snapshot::MessagePiece& piece);

    /// Replaces `messages` with those that have been completed since the last call.
    void publish();
    /// Each has passed `MessageReader::read`, and its name is followed by a zero.
    std::span<const link::EncodedMessage> messages() const { return messages_; }
    /// What the script gave to `finish`. Its message is not among the others.
    const std::optional<Table>& result() const { return result_; }

private:
    /// Its memory stays in place when it is moved, and is kept for a later message.
    struct Stored {
        std::string name;
        std::vector<std::uint8_t> fields;
    };

    link::MessageReader reader_;
    std::uint32_t next_piece_ = 0;
    bool unfinished_ = false;
    /// Those that are published, then those that are complete, then the one that is arriving.
    std::vector<Stored> stored_;
    std::size_t complete_ = 0;  ///< With those that are published.
    std::vector<link::EncodedMessage> messages_;
    std::optional<Table> result_;
};

}  // namespace footfall::client
