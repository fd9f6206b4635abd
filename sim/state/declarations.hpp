#pragma once

// What a game's script declares, as plain data that needs no Lua to read.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/command.hpp"
#include "sim/state/event.hpp"
#include "sim/state/tuning.hpp"

namespace footfall {

/// Of each of these: kinds of entity, and classes.
inline constexpr std::size_t max_declared_kinds = 32;
/// Of each of these: events, messages, and the fields of one declaration.
inline constexpr std::size_t max_declared_names = 128;
inline constexpr std::uint32_t max_field_count = 1024;
inline constexpr std::uint32_t default_text_bytes = 256;
inline constexpr std::uint32_t max_text_bytes = 512;
inline constexpr std::uint32_t max_match_words = 4096;
/// Of one player, entity, event or message, and of a bot's memory.
inline constexpr std::uint32_t max_row_words = 512;

/// How a value is kept in 32-bit words. All zeroes are 0, false, empty or nobody.
#define FOOTFALL_DECLARED_TYPES(TYPE)                                                      \
    TYPE(integer, "int")   /* One word, in two's complement. */                            \
    TYPE(number, "number") /* The bits of a finite float. */                               \
    TYPE(boolean, "bool")  /* 0 or 1. */                                                   \
    TYPE(vec3, "vec3")     /* Three floats. */                                             \
    TYPE(text, "text")     /* The count of bytes, and then UTF-8, padded with zeroes. */   \
    TYPE(player, "player") /* An id. One that is gone becomes 0 by the end of the tick. */ \
    TYPE(entity, "entity") /* The same. */

enum class DeclaredType : std::uint8_t { FOOTFALL_DECLARED_TYPES(FOOTFALL_ENUMERATOR) };

#define SCRIPT_NAME(type, name) name,
inline constexpr auto declared_type_names =
    std::to_array<std::string_view>({FOOTFALL_DECLARED_TYPES(SCRIPT_NAME)});
#undef SCRIPT_NAME

/// Which clients are sent a value. Each is a smaller audience than the one before.
enum class Visibility : std::uint8_t { all, team, owner, server };

inline constexpr auto visibility_names =
    std::to_array<std::string_view>({"all", "team", "owner", "server"});

struct DeclaredField {
    std::string name;
    DeclaredType type = DeclaredType::integer;
    std::uint32_t count = 0;       ///< Of an array's items; 0 for a single value.
    std::uint32_t text_bytes = 0;  ///< The most that a text holds.
    Visibility visible = Visibility::all;
    std::uint32_t first_word = 0;

    std::uint32_t items() const { return count == 0 ? 1 : count; }
    std::uint32_t item_words() const {
        if (type == DeclaredType::text) {
            return 1 + (text_bytes + 3) / 4;
        }
        return type == DeclaredType::vec3 ? 3 : 1;
    }
    std::uint32_t words() const { return items() * item_words(); }

    /// The words of one item, in a row of the field's layout.
    template <class Word>
    std::span<Word> in(std::span<Word> row, std::uint32_t item = 0) const {
        return row.subspan(first_word + item * item_words(), item_words());
    }

    bool operator==(const DeclaredField&) const = default;
};

/// The fields of one declaration, and where each is in a row of words.
struct Layout {
    std::vector<DeclaredField> fields;    ///< In the order of their words.
    std::vector<std::uint32_t> defaults;  ///< A new row.

    std::uint32_t width() const { return static_cast<std::uint32_t>(defaults.size()); }
    /// Null if there is no such field.
    const DeclaredField* find(std::string_view name) const;
    /// Puts a field last, with a default of zero.
    const DeclaredField& add(DeclaredField field);

    bool operator==(const Layout&) const = default;
};

/// How a viewer that knows nothing of the game may draw an entity. The rules never read it.
struct DisplayHints {
    std::string shape;                   ///< One of `shape_names`, or empty.
    std::optional<std::uint32_t> color;  ///< 0xRRGGBB.
    float size = 0;                      ///< In metres, or 0.

    bool operator==(const DisplayHints&) const = default;
};

inline constexpr auto shape_names =
    std::to_array<std::string_view>({"box", "sphere", "flag", "ring", "cross", "none"});

struct EntityKind {
    /// Every kind's layout begins with the fields "position" and "yaw", at these words.
    static constexpr std::uint32_t position_word = 0;
    static constexpr std::uint32_t yaw_word = 3;
    static constexpr std::size_t built_in_fields = 2;

    std::string name;
    Layout layout;
    /// Of the whole entity. Its owner is in its "player" field `owner`, and its team in its "int"
    /// field `team`, or else is its owner's.
    Visibility visible = Visibility::all;
    float radius = 0;  ///< Within which a player touches it.
    DisplayHints display;

    bool operator==(const EntityKind&) const = default;
};

/// These are null unless the kind has such a field.
const DeclaredField* owner_field(const EntityKind& kind);
const DeclaredField* team_field(const EntityKind& kind);

/// An event or a message.
struct Signal {
    std::string name;
    Layout layout;

    bool operator==(const Signal&) const = default;
};

struct Setting {
    std::string key;  ///< "move.run_speed" in a class, and "damage" in a weapon.
    float value = 0;

    bool operator==(const Setting&) const = default;
};

inline constexpr auto built_in_weapon_names =
    std::to_array<std::string_view>({"weapon1", "weapon2"});

/// A class or a weapon.
struct TuningChanges {
    std::string name;
    std::vector<Setting> settings;

    bool operator==(const TuningChanges&) const = default;
};

struct DeclaredMove {
    std::string name;
    State looks_like = State::idle;  ///< For a client or a viewer that has no animation for it.
    MoveTraits traits;

    bool operator==(const DeclaredMove&) const = default;
};

/// Each list is in the order of declaration.
struct Declarations {
    Layout match;
    Layout player;
    Layout bot;  ///< A bot's memory, which is no part of the world.
    std::vector<EntityKind> kinds;
    std::vector<Signal> events;  ///< From `first_script_event`.
    std::vector<Signal> messages;
    std::vector<std::string> buttons;    ///< From `first_script_button`.
    std::vector<TuningChanges> classes;  ///< Class n is `classes[n - 1]`; 0 is none.
    std::vector<TuningChanges> weapons;  ///< They follow the built-in ones.
    std::vector<DeclaredMove> moves;     ///< From `first_script_state`.
    bool thinks = false;                 ///< It has `bots.think`.

    bool operator==(const Declarations&) const = default;
};

struct ScriptFile {
    std::string name;  ///< Within the game's folder, as "game.lua" or "modes/ctf.lua".
    std::string text;

    bool operator==(const ScriptFile&) const = default;
};

/// The first file is run, and may `require` the others. With none there is no script.
using ScriptFiles = std::vector<ScriptFile>;

/// Gives the text of a file that a script requires. The name stays within the game's folder.
using ScriptOpener = std::function<Result<std::string>(const std::string& name)>;

/// Hears of each line that has code. A line may come more than once, and ran if it ever says so.
using LineWatcher = std::function<void(std::string_view file, int line, bool ran)>;

struct Script {
    ScriptFiles files;
    Declarations declared;
    /// For coverage: each simulator calls it as it is destroyed. No result or budget changes.
    LineWatcher watch_lines;
};

/// The place of the item with this name in a list of declarations.
template <class Named>
std::optional<std::uint32_t> index_named(const std::vector<Named>& list, std::string_view name) {
    for (std::uint32_t i = 0; i < list.size(); ++i) {
        if (list[i].name == name) {
            return i;
        }
    }
    return std::nullopt;
}

// These name both what is built in and what is declared. A number that has no name gives "".
std::string_view name_of(State state, const Declarations& declared);
std::string_view name_of(EventType type, const Declarations& declared);
std::string_view name_of(Button button, const Declarations& declared);
std::string_view weapon_name(std::uint8_t weapon, const Declarations& declared);
std::string_view class_name(std::uint8_t player_class, const Declarations& declared);

std::optional<State> state_named(std::string_view name, const Declarations& declared);
std::optional<EventType> event_named(std::string_view name, const Declarations& declared);
std::optional<Button> button_named(std::string_view name, const Declarations& declared);

/// The state itself, or the one that a script's move looks like.
State built_in_state(State state, const Declarations& declared);

/// Null for a built-in event, or one that is not declared.
const Signal* declared_event(EventType type, const Declarations& declared);

}  // namespace footfall
