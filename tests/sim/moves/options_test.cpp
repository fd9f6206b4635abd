// The held crouch, air jumps, the release cut and surfaces.

#include "tests/sim/yard/decks.hpp"

namespace footfall::test {
namespace {

/// The greatest height until the player is grounded again.
double apex(Deck& deck, const Actor& player) {
    double top = 0;
    deck.time_until([&] {
        // Between ticks too.
        const double speed =
            std::max(0.0, 1.0 * player->rise_speed + player->carried_rise - deck.velocity().y);
        top = std::max(top,
                       deck.at(player).y + (speed < 15 * deck.dt() ? speed * speed / (2 * 15) : 0));
        return player->grounded;
    });
    return top;
}

/// Ice for x above 0, and bare floor for the rest.
Level rink() {
    Level level{.mesh = joined(
                    {quad({0, 0, -60}, {0, 0, 60}, {60, 0, 60}, {60, 0, -60}), flat_floor(0, 60)}),
                .surfaces = {"ice"}};
    level.mesh.surfaces = {1, 1, 0, 0};
    return level;
}

}  // namespace

TEST_CASE("crouch: holding the button crouches, at move.crouch_speed") {
    on_each_deck(flat_floor(0, 20), [](Deck& deck) {
        Actor player = deck.place({}).hold(Button::crouch).run().move(0, 1).wait(1s);
        CHECK(player->state == State::crouch);
        CHECK(player->height == 1.1F);
        CHECK(player->ground_speed == within_2_percent(1));
        player.hold(Button::crouch, false);
        deck.tick();
        CHECK(player->state == State::run);
        CHECK(player->height == 1.8F);
    });
    Yard off;
    CHECK(off.spawn().hold(Button::crouch).wait(1s)->state == State::idle);
}

TEST_CASE("crouch: it passes under a roof, and neither stands nor jumps until there is room") {
    on_each_deck(joined({flat_floor(0, 20), roof(1.2F, -1, -3)}), [](Deck& deck) {
        Actor player = deck.place({}).hold(Button::crouch).move(0, 1).wait(2s);
        CHECK(deck.at(player).z < -1.5F);
        CHECK(player.press(Button::jump)->state == State::crouch);
        CHECK(player.hold(Button::crouch, false).wait(0.5s)->state == State::crouch);
        CHECK(player.wait(2s)->state == State::walk);
    });
}

TEST_CASE("crouch: in the open it can jump and roll, and lands crouched") {
    on_each_deck(flat_floor(0, 20), [](Deck& deck) {
        Actor player = deck.place({}).hold(Button::crouch).wait(0.2s);
        CHECK(player.press(Button::jump)->state == State::jump);
        deck.time_until([&] { return player->grounded; });
        CHECK(player->state == State::crouch);
        CHECK(player.press(Button::roll)->state == State::roll);
    });
}

TEST_CASE("air jump: each rises by jump.height, and landing gives them back") {
    for (const int air_jumps : {0, 1, 3}) {
        on_each_deck(flat_floor(0, 20),
                     [&](Deck& deck) {
                         Actor player = deck.place({});
                         for (std::size_t round = 1; round <= 2; ++round) {
                             player.wait(1s).press(Button::jump);
                             double from = 0;
                             for (int i = 0; i < air_jumps; ++i) {
                                 from = deck.at(player.wait(0.3s)).y;
                                 player.press(Button::jump);
                             }
                             player.press(Button::jump);
                             CHECK((apex(deck, player) - from == within_2_percent(1.2) ||
                                    deck.velocity().y != 0));
                             CHECK(deck.events(EventType::jump).size() == round * (1 + air_jumps));
                         }
                     },
                     {.keys = {{"jump.air_jumps", air_jumps}}});
    }
}

TEST_CASE("air jump: a late jump from an edge and a kick from a wall cost none") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{joined({block({-5, -1, -1}, {5, 0, 5}), wall_at(-4), flat_floor(-30)}),
                  {.rate = rate, .preset = "adventure"}};
        auto player = yard.spawn().move(0, 1).run();
        yard.time_until([&] { return !player->grounded; });
        player.press(Button::jump);
        REQUIRE(time_until(yard, player, State::wall_grab) < 2);
        CHECK(player.press(Button::jump)->state == State::wall_jump);
        CHECK(player.move(0, 0).wait(0.3s).press(Button::jump)->state == State::jump);
        CHECK(yard.events(EventType::jump).size() == 3);
    });
}

TEST_CASE("release cut: letting go of jump early takes jump.release_cut of the upward speed") {
    on_each_deck(flat_floor(0, 20), [](Deck& deck) {
        Actor player = deck.place({});
        player.hold(Button::jump).prime(Button::jump).wait(0.1s).hold(Button::jump, false);
        // It takes off at 6 m/s, and after 0.1 s has 4.5 m/s.
        CHECK(apex(deck, player) ==
              within_2_percent(6 * 0.1 - 7.5 * 0.01 + 2.25 * 2.25 / (2 * 15)));
    });
}

TEST_CASE("release cut: a jump that is held, or only ever pressed, is a full one") {
    for (const bool held : {true, false}) {
        on_each_deck(flat_floor(0, 20), [&](Deck& deck) {
            const Actor player = deck.place({}).hold(Button::jump, held).press(Button::jump);
            CHECK(apex(deck, player) == within_2_percent(1.2));
        });
    }
}

TEST_CASE("surface: its table scales the response and the speeds on it, and nowhere else") {
    on_each_deck(
        rink(),
        [](Deck& deck) {
            Actor skater = deck.place({5, 0, 0}).move(0, 1).run();
            Actor runner = deck.place({-5, 0, 0}).move(0, 1).run();
            const double time = 1 + deck.dt();
            deck.play(1s);
            CHECK(skater->ground_speed ==
                  within_2_percent(1.2 * 5.335 * (1 - std::exp(-0.1 * 10 * time))));
            CHECK(runner->ground_speed == within_2_percent(5.335));
            CHECK(skater.press(Button::slide)->ground_speed == within_2_percent(1.2 * 1.5 * 5.335));
        },
        {.keys = {{"surface.ice.response", 0.1},
                  {"surface.ice.speed", 1.2},
                  {"surface.mud.speed", 0.5}}});
}

TEST_CASE("surface: it is that of the ground, not of a wall beside it, and holds out to the rim") {
    Level level{.mesh = joined({block({0, 0, 0}, {2, 1, 2}), flat_floor()}),
                .surfaces = {"ice", "wood"}};
    level.mesh.surfaces.assign(12, 1);
    level.mesh.surfaces.resize(14);
    level.props.push_back({.position = {5, 0.5F, 5}, .surface = 2});
    const LevelTree tree{level.mesh};
    Solids solids{level, tree, 60};
    solids.place(0, std::vector{Prop{.position = {5, 0.5F, 5}}});
    const auto under = [&](Vec3 feet) {
        return surface_name(level, solids.surface_under(feet, 0.28F));
    };
    CHECK(under({1, 1, 1}) == "ice");
    CHECK(under({2.15F, 0.96F, 1}) == "ice");
    CHECK(under({2.28F, 0, 1}).empty());
    CHECK(under({5, 1, 5}) == "wood");
    CHECK(under({1, 2, 1}).empty());
}

TEST_CASE("surface: with no table for it, a match is the same as with none") {
    Yard named{rink()};
    Yard plain{Mesh{rink().mesh.vertices, rink().mesh.triangles}};
    named.spawn(Vec3{-1, 0, 0}).move(1, 0).wait(2s);
    plain.spawn(Vec3{-1, 0, 0}).move(1, 0).wait(2s);
    CHECK(named.world() == plain.world());
}

}  // namespace footfall::test
