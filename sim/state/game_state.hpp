#pragma once

// The state of a game's script, as rows of words. The scene's `Declarations` say what they mean.

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/state/event.hpp"
#include "sim/state/value.hpp"

namespace footfall {

/// Counts from 1 in each world, across all kinds, and is never used again. 0 is none.
using EntityId = std::uint32_t;

inline constexpr std::size_t max_entities = 4096;
/// That a script raises in one tick.
inline constexpr std::size_t max_script_events = 1024;

using Row = std::span<std::uint32_t>;
using ConstRow = std::span<const std::uint32_t>;

/// A row of words for each of some players or entities.
struct Rows {
    std::uint32_t width = 0;
    std::vector<std::uint32_t> ids;  ///< Ascending.
    std::vector<std::uint32_t> words;

    std::size_t size() const { return ids.size(); }
    Row operator[](std::size_t index) { return Row{words}.subspan(index * width, width); }
    ConstRow operator[](std::size_t index) const {
        return ConstRow{words}.subspan(index * width, width);
    }

    std::optional<std::size_t> index_of(std::uint32_t id) const;
    /// Adds the row, or replaces the one with this id. `row` has `width` words.
    Row put(std::uint32_t id, ConstRow row);
    /// Returns whether there was one.
    bool remove(std::uint32_t id);

    bool operator==(const Rows&) const = default;
};

enum class GameStage : std::uint8_t {
    none,     ///< The match has no script, and the rest of the state is empty.
    created,  ///< `on.start` runs in the next tick.
    started,
};

struct GameState {
    GameStage stage = GameStage::none;
    /// For the hooks that only the server runs. It is recorded, and must never be sent.
    std::uint64_t secret_seed = 0;
    Table params;  ///< For `on.start`, and empty after it.
    EntityId last_entity_id = 0;
    std::vector<std::uint32_t> match;
    Rows players;                ///< One for each player, if the script declares any field.
    std::vector<Rows> entities;  ///< For each kind.
    /// The fields of the script's events in `World::events`; see `event_row`.
    std::vector<std::uint32_t> event_words;
    std::optional<Table> result;  ///< Once the script has called `finish`.

    bool operator==(const GameState&) const = default;
};

/// Where an entity is in `GameState::entities`.
struct EntityPlace {
    std::size_t kind = 0;
    std::size_t index = 0;
};

std::optional<EntityPlace> find_entity(const GameState& game, EntityId id);
std::size_t entity_count(const GameState& game);

inline float real_in(ConstRow words) {
    return std::bit_cast<float>(words[0]);
}

inline Vec3 vec3_in(ConstRow words) {
    return {real_in(words), real_in(words.subspan(1)), real_in(words.subspan(2))};
}

/// Never reaches past the words, whatever the count in the first says.
std::string_view text_in(ConstRow words);

/// -0 is kept as 0, so that equal values have equal words.
inline void put_real(float value, Row words) {
    words[0] = std::bit_cast<std::uint32_t>(value + 0.0F);
}

inline void put_vec3(Vec3 value, Row words) {
    put_real(value.x, words);
    put_real(value.y, words.subspan(1));
    put_real(value.z, words.subspan(2));
}

/// The text must fit.
void put_text(std::string_view text, Row words);

}  // namespace footfall
