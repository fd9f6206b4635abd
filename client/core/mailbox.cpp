#include "client/core/mailbox.hpp"

#include <utility>

#include "proto/link/declared_message.hpp"
#include "proto/scene/table_codec.hpp"

namespace footfall::client {
namespace {

/// A later message of up to this size allocates nothing in a place that has been used before.
constexpr std::size_t expected_message_bytes = snapshot::max_piece_bytes;

}  // namespace

MessageOutbox::MessageOutbox() {
    queue_.reserve(max_unsent_messages);
    reader_.reserve(link::max_client_message_bytes);
}

Result<> MessageOutbox::add(const link::EncodedMessage& message, const Scene& scene) {
    if (queue_.size() >= max_unsent_messages) {
        return fail(std::to_string(max_unsent_messages) +
                    " messages are already waiting for the server, which takes " +
                    std::to_string(link::max_messages_per_second) + " a second");
    }
    return reader_.check(message, link::max_client_message_bytes)
        .and_then([&] {
            return scene.script ? link::check_declared(message, reader_.values(), scene.declared())
                                : Result<>{};
        })
        .map([&] { queue_.push(message.name, message.fields); });
}

void MessageOutbox::acknowledge(std::uint32_t taken) {
    const std::uint32_t count = taken - static_cast<std::uint32_t>(queue_.first());
    if (count <= queue_.size()) {
        queue_.forget_before(queue_.first() + count);
        sent_ = std::max(sent_, queue_.first());
    }
}

std::uint64_t MessageOutbox::next_due(transport::Time now, transport::Time patience) {
    const std::uint64_t oldest = queue_.first();
    if (std::exchange(awaited_, oldest) != oldest || sent_ == oldest) {
        waiting_since_ = now;
    } else if (now - waiting_since_ >= patience) {
        waiting_since_ = now;
        sent_ = oldest;
    }
    return sent_;
}

bool MessageInbox::take(const snapshot::MessagePiece& piece) {
    ++next_piece_;
    if (complete_ == stored_.size()) {
        Stored& added = stored_.emplace_back();
        added.name.reserve(snapshot::max_message_name_bytes);
        added.fields.reserve(expected_message_bytes);
        reader_.reserve(expected_message_bytes);
    }
    Stored& message = stored_[complete_];
    if (!std::exchange(unfinished_, piece.more)) {
        message.name = piece.name;
        message.fields.clear();
    }
    if (message.fields.size() <= link::max_server_message_bytes) {
        message.fields.insert(message.fields.end(), piece.fields.begin(), piece.fields.end());
    }
    if (piece.more) {
        return true;
    }
    const bool sound =
        reader_.read({message.name, message.fields}, link::max_server_message_bytes).has_value();
    if (sound && message.name == link::result_message) {
        result_ = codec::decode_table(message.fields).value_or(Table{});
        return true;
    }
    complete_ += sound ? 1 : 0;
    return sound;
}

void MessageInbox::publish() {
    std::ranges::rotate(stored_, stored_.begin() + static_cast<std::ptrdiff_t>(messages_.size()));
    complete_ -= messages_.size();
    messages_.clear();
    for (const Stored& message : std::span{stored_}.first(complete_)) {
        messages_.push_back({message.name, message.fields});
    }
}

}  // namespace footfall::client
