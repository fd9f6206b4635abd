#pragma once

#include <memory>

#include "proto/link/message.hpp"

namespace flexbuffers {
class Builder;
}

namespace footfall::link {

/// Encodes a message's fields, in memory that it uses again.
class MessageWriter {
public:
    MessageWriter();
    ~MessageWriter();
    MessageWriter(const MessageWriter&) = delete;
    MessageWriter& operator=(const MessageWriter&) = delete;

    /// Takes values as `MessageReader` gives them, with their names in any order. Refuses a list or
    /// a table that is too deep, or that lacks some of its items. The bytes last until the next
    /// call, and `MessageReader` says whether all else about them is sound.
    Result<std::span<const std::uint8_t>> write(std::span<const MessageValue> values);

private:
    bool write_next(std::span<const MessageValue>& values, bool named, std::size_t depth);

    std::unique_ptr<flexbuffers::Builder> builder_;
};

}  // namespace footfall::link
