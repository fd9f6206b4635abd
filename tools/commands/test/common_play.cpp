#include "tools/commands/test/common_play.hpp"

#include <algorithm>
#include <iterator>

#include "sim/state/field_lists.hpp"
#include "sim/state/game_fields.hpp"
#include "tools/lib/replay/level_edits.hpp"

namespace footfall::testing {
namespace {

/// Without the fields that the rules keep to themselves. They matter only once they show.
template <class Entity>
Entity shown_part(Entity entity) {
    auto hide = [](std::string_view /*name*/, auto& value, Role role = Role::plain) {
        if (role == Role::internal) {
            value = {};
        }
    };
    list_fields(std::type_identity<Entity>{}, entity, hide);
    return entity;
}

/// `first` is the number of the first that a script declares.
std::uint8_t common_number(std::size_t number, std::size_t first,
                           const std::vector<std::uint8_t>& numbers) {
    return static_cast<std::uint8_t>(number < first ? number : first + numbers.at(number - first));
}

std::uint8_t common_weapon(std::size_t weapon, const Numbering& numbering) {
    return common_number(weapon, built_in_weapon_names.size() + 1, numbering.weapons);
}

Player common_player(const Player& player, const Numbering& numbering) {
    Player common = shown_part(player);
    common.ik = {};
    common.stride = 0;
    common.weapon = common_weapon(player.weapon, numbering);
    common.player_class = common_number(player.player_class, 1, numbering.classes);
    common.state = State{
        common_number(static_cast<std::size_t>(player.state), first_script_state, numbering.moves)};
    return common;
}

/// Gives both sides the recorded index of each part that both have.
void number_parts(const Counterparts& pairs, std::size_t today_count, Counterparts& recorded,
                  Counterparts& today) {
    recorded.resize(pairs.size());
    today.resize(today_count);
    for (std::uint32_t i = 0; i < pairs.size(); ++i) {
        if (pairs[i]) {
            recorded[i] = today[*pairs[i]] = i;
        }
    }
}

/// Of the markers that only one level has, or that moved.
Spots edited_marker_spots(const Level& recorded, const Level& today) {
    const auto spots_of = [](const Level& level) {
        Spots spots;
        for (const Marker& marker : level.markers) {
            spots.emplace(marker.position.x, marker.position.z);
        }
        return spots;
    };
    Spots edited;
    std::ranges::set_symmetric_difference(spots_of(recorded), spots_of(today),
                                          std::inserter(edited, edited.end()));
    return edited;
}

/// Entities of all kinds take their ids from one count. Where some are left out, the others are
/// therefore known by their rank.
class EntityIds {
public:
    /// Every entity keeps its id.
    EntityIds() = default;

    /// Leaves out the kinds that only one script has, and what stands on one of these spots.
    EntityIds(const GameState& game, const Numbering& numbering, const Spots& spots)
        : ranked_{std::in_place} {
        for (std::size_t kind = 0; kind < game.entities.size(); ++kind) {
            const Rows& rows = game.entities[kind];
            for (std::size_t i = 0; numbering.kinds[kind] && i < rows.size(); ++i) {
                const Vec3 place = vec3_in(rows[i].subspan(EntityKind::position_word));
                if (!spots.contains({place.x, place.z})) {
                    ranked_->push_back(rows.ids[i]);
                }
            }
        }
        std::ranges::sort(*ranked_);
    }

    /// 0 for one that is left out.
    EntityId operator()(EntityId id) const {
        if (!ranked_) {
            return id;
        }
        const auto found = std::ranges::lower_bound(*ranked_, id);
        return found != ranked_->end() && *found == id
                   ? static_cast<EntityId>(found - ranked_->begin() + 1)
                   : 0;
    }

private:
    std::optional<std::vector<EntityId>> ranked_;
};

void append_row(ConstRow row, const RowCopy& copy, std::uint32_t width, const EntityIds& ids,
                std::vector<std::uint32_t>& words) {
    words.resize(words.size() + width);
    const Row common = Row{words}.last(width);
    for (const ItemCopy& item : copy.items) {
        std::ranges::copy(row.subspan(item.from, item.words), &common[item.to]);
        if (item.is_entity) {
            common[item.to] = ids(common[item.to]);
        }
    }
}

void empty_rows(Rows& rows, const Layout& layout) {
    rows.width = layout.width();
    rows.ids.clear();
    rows.words.clear();
}

}  // namespace

bool names_a_trigger(EventType type) {
    return type == EventType::trigger_enter || type == EventType::trigger_leave;
}

bool names_a_weapon(EventType type) {
    return type == EventType::equip || type == EventType::shot || type == EventType::swing ||
           type == EventType::explosion;
}

CommonPlay::CommonPlay(const Scene& recorded, const Scene& today)
    : scenes_{recorded, today},
      script_{share(recorded.declared(), today.declared())},
      edited_markers_{edited_marker_spots(*recorded.level, *today.level)} {
    const Level& was = *recorded.level;
    const Level& is = *today.level;
    const LevelMatch match = match_levels(was, is);
    auto& [old, now] = parts_;
    number_parts(match.platforms, is.platforms.size(), old.platforms, now.platforms);
    number_parts(match.props, is.props.size(), old.props, now.props);
    number_parts(match.volumes, is.volumes.size(), old.volumes, now.volumes);
    const auto keep_places = [](const Counterparts& pairs) {
        std::uint32_t place = 0;
        return std::ranges::all_of(pairs, [&](const auto& index) { return index == place++; });
    };
    same_numbers_ = recorded.declared() == today.declared() && !recorded.script == !today.script &&
                    was.props == is.props && keep_places(match.platforms) &&
                    keep_places(match.volumes) && keep_places(match.ladders) &&
                    (was.props.empty() || was.platforms.size() == is.platforms.size());
    same_kinds_ = script_.declared.kinds.size() == recorded.declared().kinds.size() &&
                  script_.declared.kinds.size() == today.declared().kinds.size();

    Level level{.origin = was.origin};
    for (const std::optional<std::uint32_t>& index : match.platforms) {
        level.platforms.push_back({.name = index ? object_name(is.platforms[*index]) : ""});
    }
    for (std::uint32_t i = 0; i < was.props.size(); ++i) {
        const std::optional<std::uint32_t> index = match.props[i];
        level.props.push_back({.name = index ? object_name(is.props[*index]) : ""});
        if (index && !replay::is_same_prop(was.props[i], is.props[*index])) {
            edited_props_.push_back(i);
        }
    }
    // Entering a trigger is play, even if only one level has it.
    for (std::uint32_t i = 0; i < was.volumes.size(); ++i) {
        old.volumes[i] = i;
        level.volumes.push_back({was.volumes[i].name});
    }
    for (std::size_t i = 0; i < is.volumes.size(); ++i) {
        if (!now.volumes[i]) {
            now.volumes[i] = static_cast<std::uint32_t>(level.volumes.size());
            level.volumes.push_back({is.volumes[i].name});
        }
    }
    names_ = {.level = std::make_shared<const Level>(std::move(level)),
              .tick_rate = recorded.tick_rate,
              .script = std::make_shared<const Script>(Script{{}, script_.declared})};
}

void CommonPlay::project(const World& world, Side side, World& common) const {
    const Numbering& numbering = script_.numberings.at(static_cast<std::size_t>(side));
    common.tick = world.tick;
    common.players.clear();
    for (const Player& player : world.players) {
        common.players.push_back(common_player(player, numbering));
    }
    common.projectiles.clear();
    for (const Projectile& shot : world.projectiles) {
        common.projectiles.emplace_back(shown_part(shot)).weapon =
            common_weapon(shot.weapon, numbering);
    }
    project_bodies(world, parts_.at(static_cast<std::size_t>(side)), common);
    project_game(world, side, common);
}

void CommonPlay::project_bodies(const World& world, const Parts& parts, World& common) const {
    common.props.assign(names_.level->props.size(), {});
    for (std::size_t i = 0; i < world.props.size(); ++i) {
        if (parts.props[i]) {
            common.props[*parts.props[i]] = shown_part(world.props[i]);
        }
    }
    common.platform_orders.clear();
    for (const PlatformOrder& order : world.platform_orders) {
        // Where the order found the platform depends on its path, and shows in those who touch it.
        if (const std::optional<std::uint32_t> index = parts.platforms[order.platform]) {
            common.platform_orders.push_back({.platform = *index,
                                              .motion = order.motion,
                                              .since = order.since,
                                              .waypoint = order.waypoint});
        }
    }
    std::ranges::sort(common.platform_orders, {}, &PlatformOrder::platform);
}

/// The script's state, and the events.
void CommonPlay::project_game(const World& world, Side side, World& common) const {
    const auto index = static_cast<std::size_t>(side);
    const Numbering& numbering = script_.numberings.at(index);
    const Declarations& own = scenes_.at(index).declared();
    const Declarations& shared = script_.declared;
    const EntityIds ids = same_kinds_ && edited_markers_.empty()
                              ? EntityIds{}
                              : EntityIds{world.game, numbering, edited_markers_};
    GameState& game = common.game;
    game.result = world.game.result;
    game.match.clear();
    append_row(world.game.match, numbering.match, shared.match.width(), ids, game.match);
    empty_rows(game.players, shared.player);
    for (std::size_t i = 0; game.players.width > 0 && i < world.game.players.size(); ++i) {
        game.players.ids.push_back(world.game.players.ids[i]);
        append_row(world.game.players[i], numbering.player, game.players.width, ids,
                   game.players.words);
    }
    game.entities.resize(shared.kinds.size());
    for (std::size_t kind = 0; kind < world.game.entities.size(); ++kind) {
        if (const std::optional<RowCopy>& copy = numbering.kinds[kind]) {
            const Rows& from = world.game.entities[kind];
            Rows& rows = game.entities[copy->shared];
            empty_rows(rows, shared.kinds[copy->shared].layout);
            for (std::size_t i = 0; i < from.size(); ++i) {
                if (const EntityId id = ids(from.ids[i]); id != 0) {
                    rows.ids.push_back(id);
                    append_row(from[i], *copy, rows.width, ids, rows.words);
                }
            }
        }
    }
    common.events.clear();
    game.event_words.clear();
    for (Event event : world.events) {
        if (is_scripted(event.type)) {
            const std::optional<RowCopy>& copy = numbering.events[script_index(event.type)];
            if (!copy) {
                continue;
            }
            const ConstRow row = event_row(world.game, own, event);
            event.type = static_cast<EventType>(first_script_event + copy->shared);
            event.subject = static_cast<std::uint32_t>(game.event_words.size());
            append_row(row, *copy, shared.events[copy->shared].layout.width(), ids,
                       game.event_words);
        } else if (names_a_trigger(event.type)) {
            event.subject = parts_.at(index).volumes.at(event.subject).value_or(0);
        } else if (names_a_weapon(event.type)) {
            event.subject = common_weapon(event.subject, numbering);
        }
        common.events.push_back(event);
    }
}

}  // namespace footfall::testing
