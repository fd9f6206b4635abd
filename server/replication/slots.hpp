#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace footfall::server {

inline constexpr std::uint16_t no_slot = UINT16_MAX;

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
        placed_.assign(entities.size(), no_slot);
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            Slot& slot = slots_[i];
            if (slot.id != 0 && find_again(slot, entities)) {
                placed_[slot.index] = static_cast<std::uint16_t>(i);
            } else {
                slot = {};
            }
        }
        std::size_t free = 0;
        for (std::size_t i = 0; i < entities.size(); ++i) {
            if (placed_[i] != no_slot) {
                continue;
            }
            while (free < slots_.size() && slots_[free].id != 0) {
                ++free;
            }
            if (free == limit_) {
                return;
            }
            slots_.resize(std::max(slots_.size(), free + 1));
            slots_[free] = {entities[i].id, &entities[i], i};
            placed_[i] = static_cast<std::uint16_t>(free);
        }
    }

    /// One more than the highest slot ever used.
    std::size_t size() const { return slots_.size(); }

    /// Null for an empty slot. It points into the list that was last followed.
    const Entity* operator[](std::size_t slot) const { return slots_[slot].entity; }
    /// Of the entity at an index of that list; `no_slot` if there was none for it.
    std::uint16_t slot_at(std::size_t index) const { return placed_[index]; }

private:
    struct Slot {
        decltype(Entity::id) id = 0;
        const Entity* entity = nullptr;
        std::size_t index = 0;
    };

    /// Most entities are where they were, which spares a search through large structs.
    static bool find_again(Slot& slot, const std::vector<Entity>& entities) {
        const auto is_there = [&] {
            return slot.index < entities.size() && entities[slot.index].id == slot.id;
        };
        if (!is_there()) {
            slot.index =
                std::ranges::lower_bound(entities, slot.id, {}, &Entity::id) - entities.begin();
        }
        slot.entity = is_there() ? &entities[slot.index] : nullptr;
        return slot.entity != nullptr;
    }

    std::size_t limit_;
    std::vector<Slot> slots_;
    std::vector<std::uint16_t> placed_;
};

}  // namespace footfall::server
