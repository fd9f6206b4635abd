#pragma once

// One check against one world.

#include "sim/tick/scene.hpp"
#include "tools/lib/scenario/expectation.hpp"

namespace footfall::scenario {

struct Shortfall {
    std::string actual;            ///< As JSON.
    std::optional<double> off_by;  ///< For reals that had to be near a value.
};

/// Nothing if the check is met. `id` is of a player, an entity or a prop that is there, if it needs
/// one.
std::optional<Shortfall> shortfall_of(const FieldCheck& check, double within, std::uint32_t id,
                                      const World& world, const Scene& scene);

/// One of the fields that the trace gives this event.
Value event_value(const Event& event, std::string_view name, const World& world,
                  const Scene& scene);

/// Reals may differ by `within`, and a vector by that straight distance.
bool is_as_expected(const Value& expected, const Value& actual, double within);

}  // namespace footfall::scenario
