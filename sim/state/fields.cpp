#include "sim/state/fields.hpp"

#include <xxhash.h>

#include <bit>
#include <limits>

#include "sim/state/field_lists.hpp"
#include "sim/state/game_words.hpp"
#include "sim/state/tuning.hpp"

namespace footfall {
namespace {

static_assert(std::endian::native == std::endian::little, "the hash reads words as bytes");

/// Far above any place or speed, and far enough below the largest float to be multiplied.
constexpr float max_real = 1e7F;

// clang-format off
constexpr std::span<const std::string_view> names_of(State /*type*/) { return state_names; }
constexpr std::span<const std::string_view> names_of(Direction /*type*/) { return direction_names; }
constexpr std::span<const std::string_view> names_of(Action /*type*/) { return action_names; }
constexpr std::span<const std::string_view> names_of(EventType /*type*/) { return event_names; }
constexpr std::span<const std::string_view> names_of(PlatformMotion /*type*/) { return motion_names; }
// clang-format on

/// Calls `visit` on each number that a field is made of.
template <class Value>
constexpr void for_each_number(Value& value, auto&& visit) {
    if constexpr (std::is_scalar_v<Value>) {
        visit(value);
    } else if constexpr (requires { value.begin(); }) {
        for (auto& element : value) {
            visit(element);
        }
    } else {
        visit(value.x);
        if constexpr (requires { value.y; }) {
            visit(value.y);
        }
        visit(value.z);
        if constexpr (requires { value.w; }) {
            visit(value.w);
        }
    }
}

template <class Entity>
constexpr std::uint32_t* write_words(const Entity& entity, std::uint32_t* out) {
    auto write = [&](std::string_view, const auto& value, Role = Role::plain) {
        for_each_number(value, [&]<class Number>(Number number) {
            if constexpr (std::is_same_v<Number, float>) {
                *out++ = std::bit_cast<std::uint32_t>(number);
            } else {
                *out++ = static_cast<std::uint32_t>(number);
            }
        });
    };
    list_fields(std::type_identity<Entity>{}, entity, write);
    return out;
}

template <class Entity>
constexpr std::size_t words_in = [] {
    Words words{};
    return static_cast<std::size_t>(write_words(Entity{}, words.data()) - words.data());
}();

/// `check_world` tells whether the scene's script declares it.
template <class Enum>
constexpr bool may_be_scripted(std::uint32_t word) {
    if constexpr (std::is_same_v<Enum, State>) {
        return word >= first_script_state && word < first_script_state + max_script_moves;
    } else {
        return std::is_same_v<Enum, EventType> && word >= first_script_event && word <= UINT8_MAX;
    }
}

template <class Number>
bool read_number(std::uint32_t word, Number& number) {
    if constexpr (std::is_same_v<Number, float>) {
        number = std::bit_cast<float>(word);
        return std::fabs(number) <= max_real;
    } else if constexpr (std::is_enum_v<Number>) {
        number = static_cast<Number>(word);
        return word < names_of(number).size() || may_be_scripted<Number>(word);
    } else {
        number = static_cast<Number>(word);
        return word <= std::numeric_limits<Number>::max();
    }
}

template <class Number>
void describe_number(Number number, Role role, Field& field) {
    if constexpr (std::is_same_v<Number, float>) {
        field.type = role == Role::point ? FieldType::point : FieldType::real;
    } else if constexpr (std::is_same_v<Number, bool>) {
        field.type = FieldType::flag;
    } else if constexpr (std::is_enum_v<Number>) {
        field.type = FieldType::choice;
        field.choices = names_of(number);
    } else {
        field.type = role == Role::reference ? FieldType::reference : FieldType::whole;
    }
    ++field.words;
}

/// The name of a field whose value fits its type but would break the rules, or nothing.
template <class Entity>
std::string_view senseless_field(const Entity& entity) {
    if constexpr (std::is_same_v<Entity, Player>) {
        return std::max(entity.weapon, entity.next_weapon) <= max_weapons ? "" : "weapon";
    } else if constexpr (std::is_same_v<Entity, Projectile>) {
        return entity.weapon >= 1 && entity.weapon <= max_weapons ? "" : "weapon";
    } else if constexpr (std::is_same_v<Entity, Prop>) {
        const auto [x, y, z, w] = entity.rotation;
        return std::fabs(x * x + y * y + z * z + w * w - 1) <= 0.02F ? "" : "rotation";
    } else if constexpr (std::is_same_v<Entity, PlatformOrder>) {
        return std::fabs(entity.share) <= 1 ? "" : "share";
    } else {
        return "";
    }
}

template <class Entity>
std::size_t room_for(const std::vector<Entity>& entities) {
    return 1 + entities.size() * (1 + words_in<Entity>);
}

/// The count, and then each entity as a length and its words up to the last that is not zero.
/// Flattened, so that `out` stays in a register through a list of fields.
template <class Entity>
[[gnu::flatten]] std::uint32_t* write_section(const std::vector<Entity>& entities,
                                              std::uint32_t* out) {
    *out++ = static_cast<std::uint32_t>(entities.size());
    for (const Entity& entity : entities) {
        std::uint32_t* const first = out + 1;
        std::uint32_t* end = write_words(entity, first);
        while (end != first && end[-1] == 0) {
            --end;
        }
        *out = static_cast<std::uint32_t>(end - first);
        out = end;
    }
    return out;
}

constexpr std::size_t header_words = 6;

/// The parts that the first release lacked end the hashed words and the saved ones. Each is its tag
/// and then its own words, and is left out while it is unused. A new one goes last.
enum class Extra : std::uint32_t { npcs_made = 1, platform_orders, game };

std::size_t room_for_extras(const World& world) {
    return 2 + 1 + room_for(world.platform_orders) + 1 + room_for_game(world.game);
}

std::uint32_t* write_extras(const World& world, std::uint32_t* out) {
    const auto begin = [&](Extra tag) { *out++ = static_cast<std::uint32_t>(tag); };
    if (world.npcs_made != 0) {
        begin(Extra::npcs_made);
        *out++ = world.npcs_made;
    }
    if (!world.platform_orders.empty()) {
        begin(Extra::platform_orders);
        out = write_section(world.platform_orders, out);
    }
    if (world.game.stage != GameStage::none) {
        begin(Extra::game);
        out = write_game(world.game, out);
    }
    return out;
}

std::size_t room_for_hashed(const World& world) {
    return header_words + room_for(world.players) + room_for(world.projectiles) +
           room_for(world.props) + room_for(world.events) + room_for_extras(world);
}

std::uint32_t* write_hashed(const World& world, std::uint32_t* out) {
    for (const std::uint64_t wide : {world.tick, world.seed}) {
        *out++ = static_cast<std::uint32_t>(wide);
        *out++ = static_cast<std::uint32_t>(wide >> 32U);
    }
    *out++ = world.next_player_id;
    *out++ = world.next_projectile_id;
    out = write_section(world.players, out);
    out = write_section(world.projectiles, out);
    out = write_section(world.props, out);
    return write_section(world.events, out);
}

template <class Entity>
Result<> read_section(std::span<const std::uint32_t>& words, std::size_t limit,
                      std::vector<Entity>& entities) {
    if (words.empty() || words[0] >= words.size() || words[0] > limit) {
        return fail("the saved world is cut short, or counts more than it may hold");
    }
    const std::size_t count = words[0];
    words = words.subspan(1);
    for (std::size_t i = 0; i < count; ++i) {
        if (words.empty() || words[0] >= words.size()) {
            return fail("the saved world is cut short");
        }
        auto entity = from_words<Entity>(words.subspan(1, words[0]));
        if (!entity) {
            return fail(entity.error());
        }
        entities.push_back(*entity);
        words = words.subspan(1 + words[0]);
    }
    return {};
}

Result<> read_extras(std::span<const std::uint32_t>& words, World& world) {
    const auto begins = [&](Extra tag) {
        const bool found = words.size() >= 2 && words[0] == static_cast<std::uint32_t>(tag);
        words = words.subspan(found ? 1 : 0);
        return found;
    };
    if (begins(Extra::npcs_made)) {
        world.npcs_made = words[0];
        words = words.subspan(1);
    }
    if (begins(Extra::platform_orders)) {
        if (Result<> read = read_section(words, max_platforms, world.platform_orders); !read) {
            return read;
        }
    }
    return begins(Extra::game) ? read_game(words, world.game) : Result<>{};
}

Result<> check_ids(const World& world) {
    PlayerId last = 0;
    for (const Player& player : world.players) {
        const bool issued = is_npc(player.id) ? player.id - first_npc_id < world.npcs_made
                                              : player.id < world.next_player_id;
        if (player.id <= last || !issued) {
            return fail("the saved world's players are out of order");
        }
        last = player.id;
    }
    const std::size_t people = count_people(world);
    if (people > max_players || world.players.size() - people > max_npcs) {
        return fail("the saved world has more players or NPCs than it may hold");
    }
    return {};
}

}  // namespace

template <class Entity>
std::span<const Field> fields_of() {
    static const std::vector<Field> fields = [] {
        std::vector<Field> list;
        auto describe = [&](std::string_view name, const auto& value, Role role = Role::plain) {
            Field field{.name = name, .words = 0, .internal = role == Role::internal};
            field.first_word = list.empty() ? 0 : list.back().first_word + list.back().words;
            for_each_number(value, [&](auto number) { describe_number(number, role, field); });
            list.push_back(field);
        };
        const Entity entity{};
        list_fields(std::type_identity<Entity>{}, entity, describe);
        return list;
    }();
    return fields;
}

template <class Entity>
std::size_t word_count() {
    return words_in<Entity>;
}

template <class Entity>
Words to_words(const Entity& entity) {
    Words words{};
    write_words(entity, words.data());
    return words;
}

template <class Entity>
Result<Entity> from_words(std::span<const std::uint32_t> words) {
    Entity entity{};
    std::size_t next = 0;
    std::string_view invalid;
    auto read = [&](std::string_view name, auto& value, Role = Role::plain) {
        for_each_number(value, [&](auto& number) {
            if (!read_number(next < words.size() ? words[next] : 0, number)) {
                invalid = name;
            }
            ++next;
        });
    };
    list_fields(std::type_identity<Entity>{}, entity, read);
    if (invalid.empty()) {
        invalid = senseless_field(entity);
    }
    if (!invalid.empty()) {
        return fail("the field `" + std::string{invalid} + "` holds an impossible value");
    }
    for (; next < words.size(); ++next) {
        if (words[next] != 0) {
            return fail("the state has fields that only a newer version of Footfall knows");
        }
    }
    return entity;
}

// clang-format off
template std::span<const Field> fields_of<Player>();
template std::span<const Field> fields_of<Projectile>();
template std::span<const Field> fields_of<Prop>();
template std::span<const Field> fields_of<Event>();
template std::span<const Field> fields_of<PlatformOrder>();
template std::size_t word_count<Player>();
template std::size_t word_count<Projectile>();
template std::size_t word_count<Prop>();
template std::size_t word_count<Event>();
template Words to_words(const Player&);
template Words to_words(const Projectile&);
template Words to_words(const Prop&);
template Words to_words(const Event&);
template Words to_words(const PlatformOrder&);
template Result<Player> from_words(std::span<const std::uint32_t>);
template Result<Projectile> from_words(std::span<const std::uint32_t>);
template Result<Prop> from_words(std::span<const std::uint32_t>);
template Result<Event> from_words(std::span<const std::uint32_t>);
// clang-format on

std::uint64_t hash_world(const World& world, std::vector<std::uint32_t>& scratch) {
    if (const std::size_t room = room_for_hashed(world); scratch.size() < room) {
        scratch.resize(2 * room);
    }
    const std::uint32_t* const end = write_extras(world, write_hashed(world, scratch.data()));
    return XXH3_64bits(scratch.data(), (end - scratch.data()) * sizeof(std::uint32_t));
}

std::uint64_t hash_world(const World& world) {
    std::vector<std::uint32_t> scratch;
    return hash_world(world, scratch);
}

void save_world(const World& world, std::vector<std::uint32_t>& words) {
    words.resize(room_for_hashed(world) + room_for(world.trails));
    const std::uint32_t* const end =
        write_extras(world, write_section(world.trails, write_hashed(world, words.data())));
    words.resize(end - words.data());
}

Result<World> load_world(std::span<const std::uint32_t> words) {
    if (words.size() < header_words) {
        return fail("the saved world is cut short");
    }
    World world{
        .tick = words[0] | std::uint64_t{words[1]} << 32U,
        .seed = words[2] | std::uint64_t{words[3]} << 32U,
        .next_player_id = words[4],
        .next_projectile_id = words[5],
    };
    words = words.subspan(header_words);
    constexpr std::size_t max_others = 64 * (max_players + max_npcs);
    const Result<> read =
        read_section(words, max_players + max_npcs, world.players)
            .and_then([&] { return read_section(words, max_projectiles, world.projectiles); })
            .and_then([&] { return read_section(words, max_others, world.props); })
            .and_then([&] { return read_section(words, max_others, world.events); })
            .and_then([&] { return read_section(words, max_others, world.trails); })
            .and_then([&] { return read_extras(words, world); })
            .and_then([&] { return check_ids(world); });
    if (!read) {
        return fail(read.error());
    }
    if (!words.empty()) {
        return fail("the saved world has parts that only a newer version of Footfall knows");
    }
    return world;
}

}  // namespace footfall
