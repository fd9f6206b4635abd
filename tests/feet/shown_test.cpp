// Other players' feet, as a client shows them.

#include <set>

#include "client/core/footfalls.hpp"
#include "client/core/shown_feet.hpp"
#include "sim/playground/playground.hpp"
#include "sim/tick/simulator.hpp"
#include "tests/feet/checks.hpp"
#include "tests/network/test_network.hpp"
#include "tests/sim/yard/pieces.hpp"

namespace footfall::test {
namespace {

const Avatar& shown_in(const client::View& view, PlayerId id) {
    const auto found = std::ranges::find(view.players, id, &Avatar::id);
    REQUIRE(found != view.players.end());
    return *found;
}

struct Showing {
    Link link{.latency = 50ms};
    snapshot::Dialect dialect = snapshot::latest_dialect;
    std::function<void(const client::View&, const Avatar&)> on_frame;
};

/// A player goes through a routine, and its lock-on's target watches, at 144 frames a second.
FootFigures watch_crossing(Course course, const Routine& routine, std::uint32_t rate,
                           const Showing& showing = {}) {
    // Whoever joins second gets the spawn point that is left.
    course.level.spawns = {{course.start, course.onward(course.start)},
                           {routine.target_on(course)}};
    TestNetwork network{{.scene = scene_for(course, rate)}};
    const GuestOptions options{.client = {.dialect = showing.dialect}};
    Guest* walker = &network.add(options);
    Guest* watcher = &network.add(options);
    const auto both_play = [&] { return walker->playing() && watcher->playing(); };
    REQUIRE(network.run_until(both_play));
    if (length(network.player(walker->id()).position - routine.target_on(course)) < 0.3F) {
        std::swap(walker, watcher);
    }
    watcher->use(showing.link);
    walker->give({.pressed = routine.facing != Facing::free ? bit(Button::lock) : 0});
    network.run(1500ms);
    REQUIRE((network.player(walker->id()).target != 0) == (routine.facing != Facing::free));

    const Time start = network.now();
    walker->on_frame = [&] {
        const Vec3 place = shown_in(walker->client().view(), walker->id()).position;
        walker->give(routine.command(course, place,
                                     std::chrono::duration<double>{network.now() - start}.count()));
    };
    FootWatch watch{*network.scene().level, network.scene().tuning};
    double last_tick = 0;
    watcher->frame_time = 6944us;
    watcher->on_frame = [&] {
        const client::View& view = watcher->client().view();
        const double ticks = view.others_tick - std::exchange(last_tick, view.others_tick);
        watch.see(shown_in(view, walker->id()), view.platforms, ticks / rate);
        if (showing.on_frame) {
            showing.on_frame(view, shown_in(view, walker->id()));
        }
    };
    network.run(5700ms);
    return watch.figures();
}

/// After a second of standing still.
Player settled_player(const Scene& scene, Vec3 position, float yaw) {
    Simulator simulator{scene};
    World world = make_world(scene, 1);
    TickInput input;
    input.joins = {{.id = 1, .position = position, .yaw = yaw}};
    input.commands = {make_command(0, 0, yaw, 0)};
    while (world.tick < scene.tick_rate) {
        simulator.step(world, input);
        input.joins.clear();
    }
    return world.players.at(0);
}

void check_shown(const Course& course, const Routine& routine, std::uint32_t rate) {
    const FootFigures figures = watch_crossing(course, routine, rate);
    check_gait(figures, course, routine);
    CHECK(figures.slide_in_a_stance < 0.01);
    CHECK(figures.turn_in_a_stance < 1);
}

}  // namespace

TEST_CASE("another player's feet stay planted as a client shows them") {
    // One in seven, which gives every course and every routine each rate.
    int count = 0;
    on_each_course([&](const Course& course, const Routine& routine, std::uint32_t rate) {
        if (count++ % 7 == 0) {
            check_shown(course, routine, rate);
        }
    });
}

TEST_CASE("shown feet stay planted in every combination" * doctest::test_suite("full") *
          doctest::skip()) {
    on_each_course(check_shown);
}

TEST_CASE("a foot that stands within a millimetre of an edge is shown on its own tread") {
    constexpr float rise = 0.18F;
    for (const bool on_platform : {false, true}) {
        for (const float yaw : {0.0F, 37.0F, 180.0F}) {
            const Mesh kerb = turned_by(ledge(rise, -0.3F), yaw);
            Course course{.level = {.mesh = flat_floor()}};
            if (on_platform) {
                course.level.platforms.push_back({kerb, {Vec3{}}});
            } else {
                course.level.mesh = joined({course.level.mesh, kerb});
            }
            const Scene scene = scene_for(course, 60);
            const std::vector<PlatformPose> platforms(course.level.platforms.size());
            client::ShownGround ground{scene};
            std::set<bool> treads;
            for (int sample = -8; sample < 8; ++sample) {
                const float past = 0.00025F + 0.0005F * static_cast<float>(sample);
                INFO("on a platform: ", on_platform, ", yaw ", yaw, ", past the edge: ", past);
                const Vec3 start{0, rise, -0.3F + scene.tuning.ik.stance - past};
                const Player player = settled_player(scene, turned_by(start, yaw), yaw + 90);
                snapshot::PlayerRow row = snapshot::quantise(player, player.support);
                snapshot::put_steps(row, player, platforms.size(), scene.tuning);
                Avatar shown = snapshot::restore(row, scene.tuning);
                client::show_feet(shown, row, row, 0, platforms, ground);
                FootWatch watch{*scene.level, scene.tuning};
                watch.see(shown, platforms, 0);
                CHECK(shown.ik.right.planted);
                CHECK(watch.figures().off_surface <= 0.01);
                treads.insert(shown.ik.right.target.y > rise);
            }
            CHECK(treads.size() == 2);
        }
    }
}

TEST_CASE("another player's feet stay on a ladder's rungs") {
    Tuning tuning = default_tuning();
    tuning.ladder.enabled = 1;
    Level level = playground_level(true);
    level.spawns = {{{4, 0, -13.8F}}};
    TestNetwork network{{.scene = make_scene(level, tuning).value()}};
    Guest& climber = network.join();
    Guest& watcher = network.join({.link = {.latency = 50ms}, .role = transport::Role::spectator});
    network.run(1s);
    std::set<long> rungs;
    watcher.on_frame = [&] {
        const Avatar& seen = shown_in(watcher.client().view(), climber.id());
        for (const Foot& foot : {seen.ik.left, seen.ik.right}) {
            if (seen.state == State::ladder && foot.planted) {
                const float height = foot.target.y - tuning.ik.ankle;
                CHECK(std::fabs(std::remainder(height, tuning.ladder.rung)) < 0.01F);
                rungs.insert(std::lround(height / tuning.ladder.rung));
            }
        }
    };
    climber.give(make_command(0, 1, 0, 0));
    network.run(1700ms);
    CHECK(rungs.size() >= 8);
}

TEST_CASE("shown feet stay in contact when snapshots are lost") {
    const Link lossy{.latency = 50ms, .loss = 0.2F};
    for (const Course& course : courses()) {
        for (const Routine& routine : {routines().at(0), routines().at(6)}) {
            INFO(course.name, ", ", routine.name);
            const FootFigures figures = watch_crossing(course, routine, 60, {.link = lossy});
            check_contact(figures);
            CHECK(figures.slide_in_a_stance < 0.01);
            CHECK(figures.steps >= 8);
        }
    }
}

TEST_CASE("a client without the extension is given feet that swing on the ground") {
    float widest = 0;
    const auto on_frame = [&](const client::View& /*view*/, const Avatar& avatar) {
        for (const Foot& foot : {avatar.ik.left, avatar.ik.right}) {
            CHECK(std::fabs(foot.target.y - 0.05F) < 0.01F);
            CHECK_FALSE(foot.planted);
        }
        widest = std::max(widest, avatar.ik.left.target.z - avatar.ik.right.target.z);
    };
    watch_crossing(courses().at(0), routines().at(0), 60,
                   {.dialect = snapshot::Dialect::first_release, .on_frame = on_frame});
    CHECK(widest == doctest::Approx(2 * 0.35).epsilon(0.02));
}

TEST_CASE("each step gives one footfall, with the foot and the surface") {
    for (const bool on_platform : {false, true}) {
        for (const int every : {1, 14}) {
            INFO("on a platform: ", on_platform, ", in one frame of ", every);
            Course course = courses().at(on_platform ? 10 : 0);
            Mesh& ground = on_platform ? course.level.platforms[0].mesh : course.level.mesh;
            course.level.surfaces = {"ice", "gravel"};
            ground.surfaces.assign(ground.triangles.size(), 2);
            const Scene scene = scene_for(course, 60);
            client::Footfalls footfalls;
            std::vector<Event> heard;
            int frame = 0;
            const auto on_frame = [&](const client::View& view, const Avatar& avatar) {
                if (frame++ % every != 0) {
                    return;
                }
                footfalls.observe(view, 0, scene);
                for (const auto& [tick, event] : footfalls.events()) {
                    if (event.player == avatar.id && event.amount > 5) {
                        heard.push_back(event);
                    }
                }
            };
            const Routine run{.way = [](double /*seconds*/) { return 0.0F; }, .runs = true};
            watch_crossing(course, run, 60, {.on_frame = on_frame});

            // Two steps in a stride of 1.8 m times the root of half the speed, for about 4.7 s.
            const double steps = 4.7 * 5.335 / (0.9 * std::sqrt(5.335 / 2));
            CHECK(std::fabs(static_cast<double>(heard.size()) - steps) <= 1);
            for (std::size_t i = 0; i < heard.size(); ++i) {
                CHECK(heard[i].type == EventType::footfall);
                CHECK(heard[i].subject == 2);
                CHECK(heard[i].direction == (i % 2 == 0 ? heard[0] : heard[1]).direction);
            }
            CHECK(heard.at(0).direction != heard.at(1).direction);
        }
    }
}

}  // namespace footfall::test
