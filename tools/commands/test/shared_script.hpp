#pragma once

// What two versions of a script both declare, and where each of them keeps it.

#include <array>

#include "sim/state/declarations.hpp"

namespace footfall::testing {

/// Copies one item of a field from a script's own row to a shared row.
struct ItemCopy {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t words = 0;
    bool is_entity = false;  ///< A reference to one.
};

/// One script's row, as the shared row of this index.
struct RowCopy {
    std::uint32_t shared = 0;
    std::vector<ItemCopy> items;
};

/// From one script's numbers to the shared ones.
struct Numbering {
    RowCopy match;
    RowCopy player;
    std::vector<std::optional<RowCopy>> kinds;
    std::vector<std::optional<RowCopy>> events;
    std::vector<std::uint8_t> classes;
    std::vector<std::uint8_t> weapons;
    std::vector<std::uint8_t> moves;
};

struct SharedScript {
    /// The fields, kinds and events that both have, and the classes, weapons and moves of either.
    Declarations declared;
    std::array<Numbering, 2> numberings;
    /// What only one of them declares, as "the match's field "score"".
    std::vector<std::string> uncompared;
};

SharedScript share(const Declarations& first, const Declarations& second);

}  // namespace footfall::testing
