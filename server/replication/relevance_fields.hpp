#pragma once

// The fields by whose names a script has its say in interest management.

#include <optional>

#include "sim/state/game_fields.hpp"

namespace footfall::server {

/// Null unless the layout has a single value of that name and type.
inline const DeclaredField* field_named(const footfall::Layout& layout, std::string_view name,
                                        DeclaredType type) {
    const DeclaredField* field = layout.find(name);
    return field != nullptr && field->type == type && field->count == 0 ? field : nullptr;
}

inline const DeclaredField* always_relevant_field(const footfall::Layout& layout) {
    return field_named(layout, "always_relevant", DeclaredType::boolean);
}

/// The clients for which a row's holder is relevant at any distance, if there are any: those that
/// are sent the field, or all if it is the server's alone. `field` may be null.
inline std::optional<Visibility> always_relevant_to(const DeclaredField* field, ConstRow row) {
    if (field == nullptr || field->in(row)[0] == 0) {
        return std::nullopt;
    }
    return field->visible == Visibility::server ? Visibility::all : field->visible;
}

/// Where a script's event happened, if anywhere.
inline std::optional<Vec3> place_of(const Event& event, const footfall::Layout& layout,
                                    ConstRow row) {
    if (const DeclaredField* field = field_named(layout, "position", DeclaredType::vec3)) {
        return vec3_in(field->in(row));
    }
    return event.player != 0 ? std::optional{event.position} : std::nullopt;
}

}  // namespace footfall::server
