#include "sim/state/game_state.hpp"

#include <algorithm>
#include <cassert>

namespace footfall {

std::optional<std::size_t> Rows::index_of(std::uint32_t id) const {
    const auto found = std::ranges::lower_bound(ids, id);
    if (found == ids.end() || *found != id) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - ids.begin());
}

Row Rows::put(std::uint32_t id, ConstRow row) {
    assert(row.size() == width);
    const auto place = std::ranges::lower_bound(ids, id);
    const std::ptrdiff_t index = place - ids.begin();
    if (place == ids.end() || *place != id) {
        ids.insert(place, id);
        words.insert(words.begin() + index * static_cast<std::ptrdiff_t>(width), width, 0);
    }
    const Row added = (*this)[static_cast<std::size_t>(index)];
    std::ranges::copy(row, added.begin());
    return added;
}

bool Rows::remove(std::uint32_t id) {
    const std::optional<std::size_t> index = index_of(id);
    if (index) {
        const auto first = words.begin() + static_cast<std::ptrdiff_t>(*index * width);
        words.erase(first, first + static_cast<std::ptrdiff_t>(width));
        ids.erase(ids.begin() + static_cast<std::ptrdiff_t>(*index));
    }
    return index.has_value();
}

std::optional<EntityPlace> find_entity(const GameState& game, EntityId id) {
    for (std::size_t kind = 0; kind < game.entities.size(); ++kind) {
        if (const std::optional<std::size_t> index = game.entities[kind].index_of(id)) {
            return EntityPlace{kind, *index};
        }
    }
    return std::nullopt;
}

std::size_t entity_count(const GameState& game) {
    std::size_t count = 0;
    for (const Rows& rows : game.entities) {
        count += rows.size();
    }
    return count;
}

std::string_view text_in(ConstRow words) {
    const ConstRow letters = words.subspan(1);
    return {reinterpret_cast<const char*>(letters.data()),
            std::min<std::size_t>(words[0], letters.size_bytes())};
}

void put_text(std::string_view text, Row words) {
    const Row letters = words.subspan(1);
    assert(text.size() <= letters.size_bytes());
    words[0] = static_cast<std::uint32_t>(text.size());
    std::ranges::fill(letters, 0);
    std::ranges::copy(text, reinterpret_cast<char*>(letters.data()));
}

}  // namespace footfall
