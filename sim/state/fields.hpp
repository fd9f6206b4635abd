#pragma once

// The state as rows of 32-bit words. One list of each type's fields, in field_lists.hpp, drives its
// hash, its serialisation, its diff and its JSON.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "sim/result.hpp"
#include "sim/state/world.hpp"

namespace footfall {

enum class FieldType : std::uint8_t {
    real,       ///< Each word holds a float's bits.
    point,      ///< Three floats, a place: add `Level::origin` before showing it.
    whole,      ///< Each word holds an unsigned integer.
    flag,       ///< 0 or 1.
    reference,  ///< An id, with 0 for none.
    choice,     ///< An index into `Field::choices`.
};

struct Field {
    std::string_view name;  ///< As in the trace, with dots for nesting: "ik.left.target".
    FieldType type = FieldType::real;
    std::size_t first_word = 0;
    std::size_t words = 1;
    std::span<const std::string_view> choices;
    bool internal = false;  ///< Needed by the rules, but not shown in a trace.
};

/// Room for any one entity. Words past its last field are zero.
using Words = std::array<std::uint32_t, 192>;

/// These four take Player, Projectile, Prop and Event.
template <class Entity>
std::span<const Field> fields_of();

template <class Entity>
std::size_t word_count();

template <class Entity>
Words to_words(const Entity& entity);

/// Missing words are zero. Refuses what no tick could have made: NaN, huge values, unknown choices.
template <class Entity>
Result<Entity> from_words(std::span<const std::uint32_t> words);

/// Hashes an entity's words up to the last that is not zero, so a field added later changes no
/// hash while it is zero. `scratch` is working space, to be passed again in the next call.
std::uint64_t hash_world(const World& world, std::vector<std::uint32_t>& scratch);
std::uint64_t hash_world(const World& world);

/// Replaces the contents of `words` with the whole world.
void save_world(const World& world, std::vector<std::uint32_t>& words);

/// Checks the values and the order of ids; `check_world` then checks it against a scene.
Result<World> load_world(std::span<const std::uint32_t> words);

}  // namespace footfall
