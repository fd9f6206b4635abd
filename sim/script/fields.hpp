#pragma once

// Declared fields, between their words and Lua.

#include "sim/script/runtime.hpp"

namespace footfall::script {

/// `owner` is the id of the player or the entity. An array is read as a handle.
Value read_slot(Runtime& runtime, std::size_t slot, std::uint32_t owner);
void write_slot(Runtime& runtime, std::size_t slot, std::uint32_t owner, Value value);

std::uint16_t add_array_type(Runtime& runtime);

/// Sets a whole field in a row. An array takes a list, and is zero past the list's end.
void write_field(Runtime& runtime, const DeclaredField& field, Value value, Row row);
void write_item(Runtime& runtime, const DeclaredField& field, Value value, Row words);

/// Room for the row of a player, an entity or an event that is being made.
using RowSpace = std::array<std::uint32_t, max_row_words>;
/// The layout's defaults.
Row new_row(const Layout& layout, RowSpace& space);

/// Sets the field of this name. `what` is for errors.
void write_named(Runtime& runtime, const Layout& layout, std::string_view name, Value value,
                 Row row, std::string_view what);

/// Sets the fields that a table names. Nil names none. `what` is for errors.
void write_row(Runtime& runtime, const Layout& layout, Value table, Row row, std::string_view what);

/// A table of all the fields.
Value read_row(Runtime& runtime, const Layout& layout, ConstRow row);

/// The items of a table, or of a field that is an array, counted from 1.
std::int64_t list_length(Runtime& runtime, Value list);
Value list_item(Runtime& runtime, Value list, std::int64_t index);

/// Raises an error for one that has been removed.
Row row_of_entity(Runtime& runtime, std::uint32_t kind, EntityId id);

/// The kind of the entity, if the value is one.
std::optional<std::uint32_t> kind_of(const Runtime& runtime, Value value);

}  // namespace footfall::script
