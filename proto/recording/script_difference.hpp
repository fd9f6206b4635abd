#pragma once

#include "proto/recording/difference.hpp"

namespace footfall::recording {

/// A world, and the declarations that it fits.
struct DeclaredWorld {
    const World& world;
    const Declarations& declared;
};

/// The fields of the match, the players, the entities and the script's events. They are matched by
/// name, so the two scripts may differ. It stops soon after `limit`.
std::vector<Difference> script_differences(DeclaredWorld expected, DeclaredWorld actual,
                                           std::size_t limit);

}  // namespace footfall::recording
