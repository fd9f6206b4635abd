// What a client should know of a script's state, worked out without the server's own functions.

#include "sim/state/game_fields.hpp"
#include "tests/network/test_network.hpp"

namespace footfall::test {
namespace {

struct Viewpoint {
    const TestNetwork& network;
    const World& world;
    PlayerId viewer;

    /// `is_shown` settles it for what is at the edge of the view.
    bool has_in_view(const auto& thing, bool is_shown) const {
        const Range range = network.range_of(thing, world, viewer);
        return range == Range::edge ? is_shown : range == Range::near;
    }

    std::uint32_t team_of(PlayerId id) const {
        const Player* player = find_player(world, id);
        return player != nullptr ? player->team : 0;
    }

    bool reaches(Visibility visible, PlayerId owner, std::uint32_t team) const {
        const bool owns = viewer != 0 && owner == viewer;
        switch (visible) {
            case Visibility::all:
                return true;
            case Visibility::team:
                return owns || (team != 0 && team == team_of(viewer));
            case Visibility::owner:
                return owns;
            case Visibility::server:
                break;
        }
        return false;
    }

    /// The name of a field that is not as it should be, or nothing.
    std::string wrong_field(const Layout& layout, ConstRow real, ConstRow shown, PlayerId owner,
                            std::uint32_t team, std::size_t first_field = 0) const {
        for (const DeclaredField& field : std::span{layout.fields}.subspan(first_field)) {
            const ConstRow expected = reaches(field.visible, owner, team) ? real : layout.defaults;
            if (value_of(field, shown) != value_of(field, expected)) {
                return field.name;
            }
        }
        return {};
    }

    std::string wrong_entity(const EntityKind& kind, const Rows& real, const Rows& shown) const {
        std::size_t visible = 0;
        for (std::size_t i = 0; i < real.size(); ++i) {
            const DeclaredField* owners = kind.layout.find("owner");
            const DeclaredField* teams = kind.layout.find("team");
            const PlayerId owner = owners != nullptr ? owners->in(real[i])[0] : 0;
            const std::uint32_t team = teams != nullptr ? teams->in(real[i])[0] : team_of(owner);
            const std::optional<std::size_t> index = shown.index_of(real.ids[i]);
            if (!reaches(kind.visible, owner, team) ||
                !has_in_view(vec3_in(real[i]), index.has_value())) {
                continue;
            }
            ++visible;
            if (!index || length(vec3_in(shown[*index]) - vec3_in(real[i])) > 0.01F) {
                return "place of a " + kind.name;
            }
            if (std::string name = wrong_field(kind.layout, real[i], shown[*index], owner, team,
                                               EntityKind::built_in_fields);
                !name.empty()) {
                return name;
            }
        }
        return visible == shown.size() ? "" : "count of " + kind.name;
    }
};

}  // namespace

std::string check_game(const TestNetwork& network, Guest& guest) {
    if (!network.scene().script || !guest.extended()) {
        return {};
    }
    const Declarations& declared = network.scene().declared();
    const GameState& real = network.world().game;
    const client::View& view = guest.client().view();
    const GameState& shown = view.game;
    const Viewpoint sight{network, network.world(), guest.id()};
    std::string wrong = sight.wrong_field(declared.match, real.match, shown.match, 0, 0);
    for (const Player& player : network.world().players) {
        const bool is_shown = std::ranges::binary_search(view.players, player.id, {}, &Avatar::id);
        const ConstRow sent = sight.has_in_view(player, is_shown)
                                  ? player_row(real, declared, player.id)
                                  : declared.player.defaults;
        wrong += sight.wrong_field(declared.player, sent, player_row(shown, declared, player.id),
                                   player.id, player.team);
    }
    for (const PlayerId id : shown.players.ids) {
        wrong += find_player(network.world(), id) == nullptr ? "list of players" : "";
    }
    for (std::size_t kind = 0; kind < declared.kinds.size(); ++kind) {
        wrong +=
            sight.wrong_entity(declared.kinds[kind], real.entities[kind], shown.entities[kind]);
    }
    wrong += shown.result != real.result ? "result" : "";
    return wrong.empty()
               ? wrong
               : "client " + std::to_string(guest.identity.client_id) + " has the wrong " + wrong;
}

}  // namespace footfall::test
