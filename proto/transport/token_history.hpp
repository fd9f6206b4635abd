#pragma once

#include <map>

#include "proto/transport/crypto.hpp"
#include "proto/transport/token.hpp"

namespace footfall::transport {

/// Which address first showed each token, until that token expires.
class TokenHistory {
public:
    /// A token's expiry, then its authentication tag: the order in which to forget.
    using Id = std::pair<std::uint64_t, std::array<std::uint8_t, tag_bytes>>;

    explicit TokenHistory(std::size_t capacity) : capacity_{capacity} {}

    static Id id_of(const SealedToken& token) {
        Id id{token.expires_at, {}};
        std::copy(token.data.end() - tag_bytes, token.data.end(), id.second.begin());
        return id;
    }

    /// Whether this address may use the token. If so, no other address may from now on.
    bool claim(const Id& id, const Address& address) {
        if (const auto use = uses_.find(id); use != uses_.end()) {
            return !use->second.spent && use->second.address == address;
        }
        if (uses_.size() >= capacity_) {
            uses_.erase(uses_.begin());
        }
        uses_.emplace(id, Use{address});
        return true;
    }

    /// A second connection on one token would take copies of the first one's packets as genuine.
    void spend(const Id& id) {
        if (const auto use = uses_.find(id); use != uses_.end()) {
            use->second.spent = true;
        }
    }

    void forget_expired(std::uint64_t unix_seconds) {
        uses_.erase(uses_.begin(), uses_.lower_bound({unix_seconds + 1, {}}));
    }

private:
    struct Use {
        Address address;
        bool spent = false;
    };

    std::size_t capacity_;
    std::map<Id, Use> uses_;
};

}  // namespace footfall::transport
