#pragma once

// A script's fields travel in *pages*. A page is some of one row's items, all with the same
// visibility and few enough for a datagram. So a client is sent all of a page or none of it, and
// clients can share its encoded form.

#include <span>
#include <vector>

#include "proto/snapshot/bits.hpp"
#include "sim/state/declarations.hpp"
#include "sim/state/game_state.hpp"

namespace footfall::snapshot {

inline constexpr std::size_t max_page_slots = 16384;
/// The most that a page's fields take in the plain format, which is the larger.
inline constexpr std::size_t max_page_bytes = 720;

/// An entity's position and yaw are rounded, as a player's are. All other fields are exact.
enum class Precision : std::uint8_t { exact, position, yaw };

/// Consecutive items of one field.
struct PagePart {
    const DeclaredField* field = nullptr;
    std::uint32_t first_item = 0;
    std::uint32_t items = 0;
    Precision precision = Precision::exact;
};

/// A page's *words* are those of its row from its first item to its last.
struct Page {
    Visibility visible = Visibility::all;
    std::vector<PagePart> parts;
    std::uint32_t first_word = 0;
    ConstRow defaults;
    std::size_t plain_bytes = 0;

    /// Whether it begins with an entity's position and yaw.
    bool has_pose() const { return !parts.empty() && parts[0].precision != Precision::exact; }

    template <class Word>
    std::span<Word> in(std::span<Word> row) const {
        return row.subspan(first_word, defaults.size());
    }

    /// Where one of a part's items, counted from its first, begins among the page's words.
    std::size_t word_of(const PagePart& part, std::uint32_t item) const {
        const DeclaredField& field = *part.field;
        return field.first_word + (part.first_item + item) * field.item_words() - first_word;
    }

    /// Calls `visit` with each item's part, first word and count of words.
    void for_each_item(auto visit) const {
        for (const PagePart& part : parts) {
            for (std::uint32_t i = 0; i < part.items; ++i) {
                visit(part, word_of(part, i), part.field->item_words());
            }
        }
    }
};

/// A *holder* is what has fields: the match, a player, or from here on each kind of entity.
inline constexpr std::size_t match_holder = 0;
inline constexpr std::size_t player_holder = 1;
inline constexpr std::size_t first_entity_holder = 2;

struct PageName {
    std::uint8_t holder = 0;
    std::uint32_t id = 0;  ///< 0 for the match.
    std::uint16_t index = 0;

    bool operator==(const PageName&) const = default;
};

/// How a script's declarations are cut into pages. A field that only the server has is in none.
class PageBook {
public:
    /// The declarations must outlive it.
    explicit PageBook(const Declarations& declared);

    const Declarations& declared() const { return declared_; }
    std::size_t holders() const { return holders_.size(); }
    const footfall::Layout& layout_of(std::size_t holder) const;
    std::span<const Page> of_holder(std::size_t holder) const { return holders_[holder]; }
    /// At least one, which is empty for an event that has no fields or is not declared.
    std::span<const Page> of_event(EventType type) const;
    /// Null if there is no such page.
    const Page* find(PageName name) const;

private:
    const Declarations& declared_;
    std::vector<std::vector<Page>> holders_;
    std::vector<std::vector<Page>> events_;
};

/// What a page's record does to its slot. These numbers are on the wire.
enum class PageForm : std::uint8_t {
    changes,  ///< Has the items that have changed since the client last acknowledged the slot.
    whole,    ///< Names a page, and has those of its items that differ from their defaults.
    hidden,   ///< Empties the slot. The page's fields go back to their defaults.
    gone,     ///< Empties the slot, because its holder is no more.
};

inline constexpr unsigned page_form_bits = 2;
/// The order of the code for how long an entity has been moving, in snapshots, and its most.
inline constexpr unsigned moving_order = 2;
inline constexpr std::uint32_t max_moving_snapshots = 15;

void write_page_name(BitWriter& out, PageName name);
PageName read_page_name(BitReader& in);

/// Rounds one item to what a client will read.
void round_item(const PagePart& part, footfall::Row item);
void write_item(BitWriter& out, const PagePart& part, ConstRow item);

/// Writes those items for whose first word and count of words `wanted` is true.
void write_items(BitWriter& out, const Page& page, ConstRow words, auto wanted) {
    page.for_each_item([&](const PagePart& part, std::size_t first, std::size_t count) {
        const bool included = wanted(first, count);
        out.write_flag(included);
        if (included) {
            write_item(out, part, words.subspan(first, count));
        }
    });
}

/// Writes the items that differ from their defaults.
void write_whole_page(BitWriter& out, const Page& page, ConstRow words);
void reset_page(const Page& page, footfall::Row words);

/// Replaces the items that were written. False if a text is too long or the bits run out; whether
/// the values are sound is for `check_row` to say.
bool read_items(BitReader& in, const Page& page, footfall::Row words);

}  // namespace footfall::snapshot
