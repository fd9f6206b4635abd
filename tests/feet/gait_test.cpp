#include "sim/math/random.hpp"
#include "sim/playground/playground.hpp"
#include "tests/feet/checks.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

std::vector<PlatformPose> platforms_of(const World& world, const Scene& scene) {
    std::vector<PlatformPose> poses;
    for (const Platform& platform : scene.level->platforms) {
        poses.push_back(pose_of(platform, static_cast<double>(world.tick), scene.tick_rate));
    }
    return poses;
}

struct Crossing {
    FootFigures figures;
    Player player;  ///< At the end.
};

Crossing cross_course(const Course& course, const Routine& routine, std::uint32_t rate,
                      Rules rules = Rules{}) {
    const Scene scene = scene_for(course, rate, rules);
    Simulator simulator{scene};
    World world = make_world(scene, 1);
    TickInput input;
    input.joins = {{1, course.start, course.onward(course.start)}, {2, routine.target_on(course)}};
    input.commands.resize(2);
    for (std::uint32_t tick = 0; tick < rate; ++tick) {
        const bool locks = routine.facing != Facing::free && tick == 1;
        input.commands[0].pressed = locks ? bit(Button::lock) : 0;
        simulator.step(world, input);
        input.joins.clear();
    }
    const Player& player = world.players[0];
    FootWatch watch{*scene.level, scene.tuning};
    for (double tick = 0; tick < routine_seconds * rate; ++tick) {
        input.commands[0] = routine.command(course, player.position, tick / rate);
        // A lock-on would go on turning one who stands on a platform.
        if (tick == 5 * rate) {
            CHECK((player.target != 0) == (routine.facing != Facing::free));
            input.commands[0].pressed = player.target != 0 ? bit(Button::lock) : 0;
        }
        simulator.step(world, input);
        watch.see(player, platforms_of(world, scene), 1.0 / rate);
    }
    return {watch.figures(), player};
}

/// The first release's feet are the oracle for a player who stands.
void check_stance(const Player& player, const Player& under_rules_1) {
    REQUIRE(distance(player.position, under_rules_1.position) < 0.001F);
    CHECK(player.ik.pelvis == Near{under_rules_1.ik.pelvis, 0.002});
    for (const Foot Ik::* side : {&Ik::left, &Ik::right}) {
        const Foot& foot = player.ik.*side;
        const Foot& expected = under_rules_1.ik.*side;
        CHECK(foot.planted);
        CHECK(distance(foot.target, expected.target) < 0.002F);
        CHECK(foot.offset == Near{expected.offset, 0.002});
        CHECK(foot.pitch == Near{expected.pitch, 0.3});
        CHECK(foot.roll == Near{expected.roll, 0.3});
        CHECK(foot.turn == Near{0, 0.3});
    }
}

}  // namespace

TEST_CASE("feet stay planted on every ground, at every rate and in every gait") {
    on_each_course([](const Course& course, const Routine& routine, std::uint32_t rate) {
        const auto [figures, player] = cross_course(course, routine, rate);
        check_gait(figures, course, routine);
        CHECK(figures.slide_in_a_stance < 0.001);
        CHECK(figures.turn_in_a_stance < 0.01);
        const Rules before = Rules{}.with(Correction::planted_feet, false);
        check_stance(player, cross_course(course, routine, rate, before).player);
    });
}

TEST_CASE("the measures catch the feet of rules 1") {
    const Course upstairs = courses().at(4);
    const FootFigures figures = cross_course(upstairs, routines().at(0), 60, Rules{1}).figures;
    CHECK(figures.supported_frames == 0);
    CHECK(figures.buried > 0.1);
}

TEST_CASE("on stairs a foothold has heel and toe on one tread") {
    for (const Course& course : courses()) {
        for (const std::uint32_t rate : course_rates) {
            if (course.stairs) {
                INFO(course.name, ", ", rate, " Hz");
                const Routine steady{.way = [](double /*seconds*/) { return 0.0F; }};
                const FootFigures figures = cross_course(course, steady, rate).figures;
                CHECK(figures.steps > 10);
                // The first steps are those of the stance, which is where the player stopped.
                CHECK(figures.whole_steps >= figures.steps - 2);
            }
        }
    }
}

TEST_CASE("on level ground the stride is as under rules 1, and the left foot is foremost at 0.25") {
    at_each_rate([](std::uint32_t rate) {
        for (const bool runs : {false, true}) {
            Yard yard{flat_floor(), {rate}};
            Yard first_release{flat_floor(), {.rate = rate, .rules = Rules{1}}};
            auto player = yard.spawn().run(runs).move(0, 1).wait(3s);
            CHECK(player->stride == first_release.spawn().run(runs).move(0, 1).wait(3s)->stride);
            float foremost = 0;
            float stride = 0;
            yard.play(3s, [&] {
                const Foot& left = player->ik.left;
                if (const float ahead = player->position.z - left.target.z; ahead > foremost) {
                    foremost = ahead;
                    stride = player->stride;
                }
                // The lift of a swing is left to the animation.
                CHECK(left.target.y == Near{0.05, 1e-5});
                CHECK(left.planted == (left.swing == 0));
            });
            CHECK(stride == Near{0.25, 0.1});
        }
    });
}

TEST_CASE("a player who turns on the spot steps round, one foot at a time") {
    at_each_rate([](std::uint32_t rate) {
        const auto turn_round = [&](Rules rules) {
            Yard yard{incline(15), {.rate = rate, .keys = {{"lock.cone", 180}}, .rules = rules}};
            yard.spawn(Vec3{5, -0.7F, 3});
            auto player = yard.spawn(Vec3{0, 0.02F, 0}).wait(1s).press(Button::lock);
            FootWatch watch{*yard.scene().level, yard.scene().tuning};
            yard.play(3s, [&] {
                watch.see(*player, {}, yard.dt());
                CHECK((player->ik.left.swing == 0 || player->ik.right.swing == 0));
            });
            CHECK(player->yaw == Near{-121, 1});
            return Crossing{watch.figures(), *player};
        };
        const Crossing turned = turn_round(Rules{});
        check_contact(turned.figures);
        CHECK(turned.figures.slide_in_a_stance < 0.001);
        check_stance(turned.player, turn_round(Rules{1}).player);
    });
}

TEST_CASE("a foot over a drop hangs level with the capsule, and is not planted") {
    Yard yard{joined({flat_floor(-2), block({-0.05F, -2, -5}, {5, 0, 5})})};
    const Ik ik = yard.spawn().wait(1s)->ik;
    CHECK(ik.right.planted);
    CHECK_FALSE(ik.left.planted);
    CHECK(ik.left.swing == 0);
    CHECK(distance(ik.left.target, {-0.12F, 0.05F, 0}) < 1e-5F);
}

TEST_CASE("on a beam the feet go under the body") {
    Yard yard{joined({flat_floor(-5), block({-0.06F, -1, -50}, {0.06F, 0, 5})})};
    auto player = yard.spawn().move(0, 1).wait(1s);
    FootWatch watch{*yard.scene().level, yard.scene().tuning};
    yard.play(4s, [&] { watch.see(*player, {}, yard.dt()); });
    check_contact(watch.figures());
    CHECK(watch.figures().supported_share() >= 0.8);
}

TEST_CASE("no foot goes through a wall, or onto a ledge that is too high to climb") {
    at_each_rate([](std::uint32_t rate) {
        for (const bool runs : {false, true}) {
            for (float z = -3; z > -5; z -= 0.23F) {
                for (const Mesh& obstacle : {wall_at(z), ledge(0.6F, z)}) {
                    Yard yard{joined({flat_floor(), obstacle}), {rate}};
                    auto player = yard.spawn().run(runs).move(0, 1);
                    float farthest = 0;
                    yard.play(3s, [&] {
                        for (const Foot& foot : {player->ik.left, player->ik.right}) {
                            const bool counts = foot.planted || foot.target.y < 0.6F;
                            farthest = std::min(farthest, counts ? foot.target.z : 0);
                        }
                    });
                    CHECK(farthest > z);
                    CHECK((player->ik.left.planted && player->ik.right.planted));
                }
            }
        }
    });
}

TEST_CASE("a jump lifts both feet, and they are planted in the tick of the landing") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{flat_floor(), {rate}};
        auto player = yard.spawn().press(Button::jump);
        yard.time_until([&] {
            CHECK(player->ik.left.planted == player->grounded);
            CHECK(player->ik.right.planted == player->grounded);
            return player->grounded;
        });
    });
}

TEST_CASE("players who do anything at all keep their feet in contact") {
    Level level = playground_level();
    level.props.clear();
    for (const std::uint32_t rate : course_rates) {
        CAPTURE(rate);
        Yard yard{level, {rate}};
        Random random{rate};
        std::vector<Actor> players;
        std::vector<FootWatch> watches;
        for (int i = 0; i < 12; ++i) {
            players.push_back(yard.spawn(std::nullopt));
            watches.emplace_back(*yard.scene().level, yard.scene().tuning);
        }
        for (int turn = 0; turn < 100; ++turn) {
            Actor& player = players[random.below(12)];
            player.move(random.between(-1, 1), random.chance(0.8F) ? 1 : 0)
                .look(random.between(-180, 180))
                .run(random.chance(0.5F));
            const std::array buttons{Button::jump, Button::roll, Button::slide, Button::lock};
            players[random.below(12)].prime(buttons.at(random.below(4)));
            yard.play(0.2s, [&] {
                const std::vector<PlatformPose> poses = platforms_of(yard.world(), yard.scene());
                for (std::size_t i = 0; i < players.size(); ++i) {
                    watches[i].see(*players[i], poses, yard.dt());
                }
            });
        }
        for (const FootWatch& watch : watches) {
            check_contact(watch.figures());
            CHECK(watch.figures().slide_in_a_stance < 0.001);
        }
    }
}

}  // namespace footfall::test
