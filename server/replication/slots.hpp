#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace footfall::server {

/// Gives each entity of a list a small number, which it keeps for as long as it is in the list.
template <class Entity>
class Slots {
public:
    Slots(std::size_t expected, std::size_t limit) : limit_{limit} {
        slots_.reserve(expected);
        placed_.reserve(expected);
    }

    /// `entities` is in id order. New ones take the lowest free slots, while there are any.
    void follow(const std::vector<Entity>& entities) {
        placed_.assign(entities.size(), 0);
        for (Slot& slot : slots_) {
            const auto found = std::ranges::lower_bound(entities, slot.id, {}, &Entity::id);
            if (slot.id != 0 && found != entities.end() && found->id == slot.id) {
                slot.entity = &*found;
                placed_[found - entities.begin()] = 1;
            } else {
                slot = {};
            }
        }
        std::size_t free = 0;
        for (std::size_t i = 0; i < entities.size(); ++i) {
            if (placed_[i] != 0) {
                continue;
            }
            while (free < slots_.size() && slots_[free].id != 0) {
                ++free;
            }
            if (free == limit_) {
                return;
            }
            slots_.resize(std::max(slots_.size(), free + 1));
            slots_[free] = {entities[i].id, &entities[i]};
        }
    }

    /// One more than the highest slot ever used.
    std::size_t size() const { return slots_.size(); }

    /// Null for an empty slot. It points into the list that was last followed.
    const Entity* operator[](std::size_t slot) const { return slots_[slot].entity; }

private:
    struct Slot {
        decltype(Entity::id) id = 0;
        const Entity* entity = nullptr;
    };

    std::size_t limit_;
    std::vector<Slot> slots_;
    std::vector<std::uint8_t> placed_;
};

}  // namespace footfall::server
