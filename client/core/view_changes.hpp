#pragma once

#include <compare>
#include <span>
#include <vector>

#include "client/core/view.hpp"

namespace footfall::client {

/// Something that can enter and leave a client's view.
struct Thing {
    enum class Kind : std::uint8_t { player, projectile, prop, entity };

    Kind kind = Kind::player;
    std::uint32_t id = 0;  ///< A prop's is its index plus 1.

    auto operator<=>(const Thing&) const = default;
};

/// Says what has entered and left the pictures that a client shows, in the frame in which it does.
class ViewChanges {
public:
    /// Replaces the two lists with the differences between the last view and this one.
    void observe(const View& view);

    /// By kind and then by id, as is the next.
    std::span<const Thing> entered() const { return entered_; }
    std::span<const Thing> left() const { return left_; }

private:
    std::vector<Thing> shown_;
    std::vector<Thing> last_shown_;
    std::vector<Thing> entered_;
    std::vector<Thing> left_;
};

}  // namespace footfall::client
