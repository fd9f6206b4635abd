#pragma once

#include <vector>

#include "proto/snapshot/message_record.hpp"

namespace footfall::link {

/// Pieces of messages, numbered from 0, in memory that is used again once they are forgotten.
class MessageQueue {
public:
    void reserve(std::size_t pieces) {
        entries_.reserve(pieces);
        bytes_.reserve(pieces * sizeof(snapshot::PieceBuffer));
    }

    /// Adds a message, in as many pieces as it needs.
    void push(std::string_view name, std::span<const std::uint8_t> fields) {
        do {
            const std::size_t count = std::min(fields.size(), snapshot::max_piece_bytes);
            entries_.push_back({bytes_.size(), name.size(), count, count < fields.size()});
            bytes_.insert(bytes_.end(), name.begin(), name.end());
            bytes_.insert(bytes_.end(), fields.data(), fields.data() + count);
            name = {};
            fields = fields.subspan(count);
        } while (!fields.empty());
    }

    /// `number` is from `first` to `end`.
    void forget_before(std::uint64_t number) {
        if (number == first_) {
            return;
        }
        const std::size_t start = number < end() ? entry(number).start : bytes_.size();
        bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(start));
        entries_.erase(entries_.begin(),
                       entries_.begin() + static_cast<std::ptrdiff_t>(number - first_));
        for (Entry& kept : entries_) {
            kept.start -= start;
        }
        first_ = number;
    }

    std::uint64_t first() const { return first_; }
    std::uint64_t end() const { return first_ + entries_.size(); }
    std::size_t size() const { return entries_.size(); }

    /// It lasts until the queue changes.
    snapshot::MessagePiece piece(std::uint64_t number) const {
        const auto [start, name_bytes, field_bytes, more] = entry(number);
        return {{reinterpret_cast<const char*>(bytes_.data() + start), name_bytes},
                {bytes_.data() + start + name_bytes, field_bytes},
                more};
    }

private:
    struct Entry {
        std::size_t start = 0;
        std::size_t name_bytes = 0;
        std::size_t field_bytes = 0;
        bool more = false;
    };

    const Entry& entry(std::uint64_t number) const { return entries_[number - first_]; }

    std::uint64_t first_ = 0;
    std::vector<Entry> entries_;
    std::vector<std::uint8_t> bytes_;
};

}  // namespace footfall::link
