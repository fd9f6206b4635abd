#pragma once

// The value that one key of an `[[expect]]` table asks for, once its field is known.

#include <span>
#include <string>
#include <vector>

#include "sim/state/game_fields.hpp"
#include "tools/lib/scenario/expectation.hpp"
#include "tools/lib/scenario/table_reader.hpp"

namespace footfall::scenario {

/// A key whose value is not a table with more keys.
struct Leaf {
    TableReader& table;
    const toml::key& key;
    Relation relation;
    std::vector<std::string> path;  ///< From the expectation, or from its `min` or `max`.

    const toml::node& node() const { return *table.table().get(key.str()); }
    std::string name() const;
    void refuse(std::string_view cause) const;
};

/// Whatever the key holds.
Value written_value(const Leaf& leaf);

/// One number or a list of `count`, where `inf` is no bound. A `count` of 0 takes any number of
/// them.
Value read_bound(const Leaf& leaf, std::size_t count);

Value read_built_in(const Leaf& leaf, const Field& field, const Declarations& declared);

/// `items` is what follows the field's name: nothing, or the number of one item of an array.
Value read_declared(const Leaf& leaf, DeclaredField field, std::span<const std::string> items);

/// The value of a script's field as a trace has it, where the file has "none" for null.
Value expected_value(const DeclaredField& field, Value written);

}  // namespace footfall::scenario
