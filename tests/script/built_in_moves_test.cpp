// What a script sees of ledges, ladders, grabs and surfaces, and how it forbids them.

#include "tests/script/play.hpp"

namespace footfall::test {
namespace {

/// An icy block 3 m high at z = -1, with a ladder at x = 3.
Play adventure_with(std::string source) {
    Level level{.surfaces = {"ice"}, .ladders = {{{3, 0, -1}, {3, 3, -1}, 0, 0.6F}}};
    add_box(level.mesh, {{-5, 0, -9}, {5, 3, -1}});
    level.mesh.surfaces.assign(12, 1);
    add_box(level.mesh, {{-50, -1, -50}, {50, 0, 50}});
    level.mesh.surfaces.resize(24);
    Tuning tuning = default_tuning();
    REQUIRE(apply_preset("adventure", tuning));
    return {
        with_script(make_scene(level, tuning).value(), {{"game.lua", std::move(source)}}).value(),
        1, 0};
}

}  // namespace

TEST_CASE("a script reads a player's surface, and its partner in a grab") {
    Play play = adventure_with(R"(
        function on.tick()
          for p in players.all() do
            if p.surface or p.partner then print(p.id, p.surface, p.partner and p.partner.id) end
          end
        end)");
    const PlayerId holder = play.join(Vec3{0, 0, 5});
    play.join(Vec3{0, 0, 4.2F});
    play.join(Vec3{0, 3, -4});
    CHECK(play.printed() == Lines{"3\tice\tnil"});
    play.press(holder, "grab");
    CHECK(play.printed() == Lines{"1\tnil\t2", "2\tnil\t1", "3\tice\tnil"});
}

TEST_CASE("a script forbids each of the moves by its name") {
    for (const std::string move : {"ledge_hang", "mantle", "ladder", "grab", "grabbed", "crouch"}) {
        for (const bool allowed : {true, false}) {
            CAPTURE(move);
            Play play = adventure_with("function on.join(p) p:allow('" + move + "', " +
                                       (allowed ? "true" : "false") + ") end");
            const PlayerId hanger = play.join(Vec3{0, 0, -0.6F});
            const PlayerId climber = play.join(Vec3{3, 0, -0.6F});
            const PlayerId holder = play.join(Vec3{0, 0, 5});
            play.join(Vec3{0, 0, 4.2F});
            play.hold(play.join(Vec3{9, 0, 9}), "crouch");
            play.move(hanger, 0, 1);
            play.move(climber, 0, 1);
            play.press(holder, "grab");
            play.press(hanger, "jump");
            play.tick(40);
            const auto is_seen = [&] {
                return std::ranges::any_of(play.world.players, [&](const Player& player) {
                    return play.state_of(player.id) == move;
                });
            };
            if (move == "mantle") {
                play.press(hanger, "jump");
            }
            CHECK(is_seen() == allowed);
        }
    }
}

}  // namespace footfall::test
