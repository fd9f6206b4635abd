#pragma once

#include <bitset>
#include <cstdint>

namespace footfall::transport {

/// Remembers which of the latest sequence numbers have arrived. Older ones count as seen.
class ReplayWindow {
public:
    static constexpr std::uint64_t size = 256;

    bool seen(std::uint64_t sequence) const {
        return sequence <= newest_ && (newest_ - sequence >= size || arrived_[newest_ - sequence]);
    }

    /// Call only for a packet that has decrypted, or anyone could push the window forward.
    void mark(std::uint64_t sequence) {
        if (sequence > newest_) {
            arrived_ <<= sequence - newest_ < size ? sequence - newest_ : size;
            newest_ = sequence;
        }
        arrived_[newest_ - sequence] = true;
    }

private:
    std::uint64_t newest_ = 0;
    std::bitset<size> arrived_;  ///< By distance behind the newest.
};

}  // namespace footfall::transport
