#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/state/fields.hpp"

namespace footfall::recording {

/// The most words that one field has.
using FieldWords = std::array<std::uint32_t, 8>;

/// One field in which two worlds differ.
struct Difference {
    std::string_view entity;  ///< "player", "projectile", "prop", "event" or "world".
    std::uint32_t id = 0;     ///< The entity's; an event's is its place in the tick, from 1.
    PlayerId player = 0;      ///< Whom the entity is or belongs to, if anyone.
    Field field;              ///< The flag "present", for an entity that only one world has.
    FieldWords expected{};
    FieldWords actual{};
};

/// At most `limit`: players first, by id, each in the order of its fields.
std::vector<Difference> differences(const World& expected, const World& actual, std::size_t limit);

/// The player or prop that is farthest from its place in the other world.
struct Drift {
    float distance = 0;
    Difference position;
};

/// Empty if all are in the same places.
std::optional<Drift> largest_drift(const World& expected, const World& actual);

}  // namespace footfall::recording
