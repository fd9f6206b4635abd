#include "tools/commands/test/play_differences.hpp"

#include <algorithm>

#include "proto/recording/verify.hpp"
#include "sim/state/game_fields.hpp"

namespace footfall::testing {
namespace {

using recording::Difference;

void give_values(Difference& difference, std::string field, Value expected, Value actual) {
    difference.declared = std::make_shared<const recording::DeclaredDifference>(
        recording::DeclaredDifference{std::move(field), std::move(expected), std::move(actual)});
    difference.field.name = difference.declared->name;
}

Value weapon_value(std::uint32_t weapon, const Scene& names) {
    const std::string_view name = weapon_name(static_cast<std::uint8_t>(weapon), names.declared());
    return name.empty() ? Value{} : Value{std::string{name}};
}

Value event_value(const Event& event, const World& world, const Scene& names) {
    const Signal* declared = declared_event(event.type, names.declared());
    Table table = declared != nullptr
                      ? table_of(declared->layout, event_row(world.game, names.declared(), event))
                      : Table{};
    const auto put = [&](bool given, std::string_view name, const auto& value) {
        if (given && find_value(table, name) == nullptr) {
            put_value(table, name, Value{value});
        }
    };
    const auto& [x, y, z] = names.level->origin;
    const Vec3 origin{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    put(true, "type", std::string{name_of(event.type, names.declared())});
    put(event.player != 0, "player", std::int64_t{event.player});
    put(event.other != 0, "other", std::int64_t{event.other});
    put(event.amount != 0, "amount", double{event.amount});
    put(event.position != Vec3{}, "position", event.position + origin);
    put(event.direction != Direction::none, "direction",
        std::string{direction_names.at(static_cast<std::size_t>(event.direction))});
    if (names_a_trigger(event.type)) {
        put(true, "trigger", names.level->volumes.at(event.subject).name);
    } else if (names_a_weapon(event.type)) {
        put(true, "weapon", weapon_value(event.subject, names));
    } else {
        put(declared == nullptr && event.subject != 0, "projectile", std::int64_t{event.subject});
    }
    return {std::move(table)};
}

List event_values(const World& world, const Scene& names) {
    List values;
    for (const Event& event : world.events) {
        values.push_back(event_value(event, world, names));
    }
    return values;
}

/// One more event shifts all that follow it, so this looks for the first that the other side lacks.
std::optional<Difference> event_difference(const World& recorded, const World& today,
                                           const Scene& names) {
    const List was = event_values(recorded, names);
    const List is = event_values(today, names);
    if (was == is) {
        return std::nullopt;
    }
    const auto first_lacking = [](const List& own, const List& other) {
        return std::ranges::find_if(own, [&](const Value& event) {
            return std::ranges::find(other, event) == other.end();
        });
    };
    auto old = first_lacking(was, is);
    auto now = first_lacking(is, was);
    if (old == was.end() && now == is.end()) {
        const auto parting = std::ranges::mismatch(was, is);
        old = parting.in1;
        now = parting.in2;
    }
    const PlayerId player = old != was.end() ? recorded.events[old - was.begin()].player
                                             : today.events[now - is.begin()].player;
    Difference difference{player != 0 ? "player" : "match", player, player};
    give_values(difference, "event", old != was.end() ? *old : Value{},
                now != is.end() ? *now : Value{});
    return difference;
}

void add_names(Difference& difference, const World& recorded, const World& today,
               const Scene& names) {
    if (difference.entity == "prop") {
        difference.name = names.level->props.at(difference.id - 1).name;
    } else if (difference.entity == "platform_order") {
        difference.name = names.level->platforms.at(difference.id - 1).name;
    } else if (difference.entity == "entity") {
        for (const World* world : {&today, &recorded}) {
            if (const std::optional<EntityPlace> place = find_entity(world->game, difference.id)) {
                difference.name = names.declared().kinds.at(place->kind).name;
            }
        }
    } else if (difference.field.name == "weapon" && !difference.declared) {
        give_values(difference, "weapon", weapon_value(difference.expected[0], names),
                    weapon_value(difference.actual[0], names));
    }
}

template <class Entity>
void add_places(const std::vector<Entity>& own, const std::vector<Entity>& other,
                std::vector<Vec3>& places) {
    for (const Entity& entity : own) {
        if (std::ranges::find(other, entity) == other.end()) {
            places.push_back(entity.position);
        }
    }
}

}  // namespace

PlayComparer::PlayComparer(const CommonPlay& common) {
    for (const std::uint32_t index : common.edited_props()) {
        props_.push_back({index});
    }
}

bool PlayComparer::agree(World& recorded, World& today) {
    for (EditedProp& prop : props_) {
        const std::array sides{&recorded.props[prop.index], &today.props[prop.index]};
        for (std::size_t side = 0; side < sides.size(); ++side) {
            prop.disturbed |= prop.has_slept.at(side) && !sides.at(side)->asleep;
            prop.has_slept.at(side) |= sides.at(side)->asleep;
        }
        if (!prop.disturbed) {
            *sides[0] = *sides[1] = {};
        }
    }
    return recorded == today;
}

std::vector<Difference> play_differences(const World& recorded, const World& today,
                                         const Scene& names) {
    std::vector<Difference> found = recording::differences(
        recorded, today, recording::max_reported_differences, names.declared(), names.declared());
    std::erase_if(found, [](const Difference& one) { return one.entity == "event"; });
    for (Difference& difference : found) {
        add_names(difference, recorded, today, names);
    }
    if (const auto event = event_difference(recorded, today, names);
        event && found.size() < recording::max_reported_differences) {
        found.push_back(*event);
    }
    return found;
}

std::vector<Vec3> places_of_differences(const World& recorded, const World& today) {
    std::vector<Vec3> places;
    for (const auto& [own, other] : {std::pair{&recorded, &today}, {&today, &recorded}}) {
        add_places(own->players, other->players, places);
        add_places(own->projectiles, other->projectiles, places);
        add_places(own->props, other->props, places);
        add_places(own->events, other->events, places);
    }
    return places;
}

}  // namespace footfall::testing
