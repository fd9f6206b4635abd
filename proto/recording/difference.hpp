#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/declarations.hpp"
#include "sim/state/fields.hpp"

namespace footfall::recording {

/// The most words that one field has.
using FieldWords = std::array<std::uint32_t, 8>;

/// A field that a script declares, or one that names its move or its event.
struct DeclaredDifference {
    std::string name;
    Value expected;  ///< Nil too for a field that only the other script declares.
    Value actual;
};

/// One field in which two worlds differ.
struct Difference {
    std::string_view
        entity;  ///< "player", "projectile", "prop", "event", "entity", "match" or "world".
    std::uint32_t id = 0;  ///< The entity's; an event's is its place in the tick, from 1.
    PlayerId player = 0;   ///< Whom the entity is or belongs to, if anyone.
    Field field;           ///< The flag "present", for an entity that only one world has.
    FieldWords expected{};
    FieldWords actual{};
    /// If this is set, it has the values in place of the words, and `field.name` points into it.
    std::shared_ptr<const DeclaredDifference> declared;
    std::string name;  ///< Of a prop or a platform, or an entity's kind, where a caller knows it.
};

/// At most `limit`: the script's fields first, and then the players by id, each in the order of its
/// fields. Each world must fit its script's declarations.
std::vector<Difference> differences(const World& expected, const World& actual, std::size_t limit,
                                    const Declarations& expected_script = {},
                                    const Declarations& actual_script = {});

/// The player or prop that is farthest from its place in the other world.
struct Drift {
    float distance = 0;
    Difference position;
};

/// Empty if all are in the same places.
std::optional<Drift> largest_drift(const World& expected, const World& actual);

}  // namespace footfall::recording
