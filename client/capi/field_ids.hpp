#pragma once

// A field's id holds what declares it, which of those, and its place among that one's fields.

#include "client/capi/footfall.h"
#include "sim/state/declarations.hpp"

namespace footfall::capi {

struct FieldPlace {
    FootfallDeclared what = FOOTFALL_DECLARED_MATCH;
    std::uint32_t declaration = 0;
    const DeclaredField* field = nullptr;
};

/// Refuses an id that no field has.
FieldPlace place_of_field(const Declarations& declared, std::uint32_t id);

FootfallType type_of(const DeclaredField& field);

}  // namespace footfall::capi
