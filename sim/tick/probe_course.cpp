#include "sim/tick/probe_course.hpp"

#include "sim/tick/simulator.hpp"

namespace footfall {
namespace {

constexpr std::uint32_t course_tick_rate = 30;
constexpr int course_ticks = 110;

/// A row of things to climb, whose faces are at z = -1, on a floor that is ice beyond z = 12.
Level course_level() {
    Level level{.surfaces = {"ice"}};
    Mesh& mesh = level.mesh;
    add_quad(mesh, {-40, 0, 12}, {-40, 0, 40}, {40, 0, 40}, {40, 0, 12});
    mesh.surfaces = {1, 1};
    add_quad(mesh, {-40, 0, -20}, {-40, 0, 12}, {40, 0, 12}, {40, 0, -20});
    add_box(mesh, {{-20, 0, -4}, {-8, 2.8F, -1}});
    add_box(mesh, {{-13, 3.8F, -4}, {-11, 4, -0.9F}});    // Room to crouch on top
    add_box(mesh, {{-11, 3.2F, -4}, {-9.5F, 4, -0.9F}});  // No room
    // It slopes and bends, with no wall below it.
    add_quad(mesh, {-7, 2.6F, -1}, {-5.3F, 2.8F, -1.17F}, {-5.3F, 2.8F, -4}, {-7, 2.6F, -4});
    add_quad(mesh, {-5.3F, 2.8F, -1.17F}, {-3, 3.1F, -2}, {-3, 3.1F, -4}, {-5.3F, 2.8F, -4});
    add_box(mesh, {{15.5F, 0, -4}, {16.8F, 5.4F, -1}});  // In reach from the platform
    add_box(mesh, {{3.3F, 0, -6}, {3.6F, 2, -4}});       // A corner
    add_box(mesh, {{-23, 0, -1.2F}, {-21, 2.8F, -1}});   // A narrow top
    add_box(mesh, {{-26, 0, -4}, {-24, 1.9F, -1}});      // Too low to hang at full length
    add_box(mesh, {{-29, 0, -4}, {-27, 1.1F, -1}});      // Too low to catch
    add_box(mesh, {{0, 0, -4}, {14, 3, -1}});
    add_quad(mesh, {11.6F, 0, 0}, {12.4F, 0, 0}, {12.4F, 3, -1}, {11.6F, 3, -1});
    mesh.surfaces.resize(mesh.triangles.size());

    level.platforms.push_back(
        {box_mesh({6, 2.6F, 3}), {{20, 1.3F, -2.5F}, {21, 1.8F, -2.4F}}, 0.4F, 5});
    for (const float x : {1.0F, 3.0F, 5.0F, 7.0F}) {
        level.ladders.push_back({{x, 0, -1}, {x, 3, -1}, 0, 0.5F});
    }
    level.ladders.push_back(
        {{9.5F, 1.3F, -1}, {9.5F, 2.8F, -1}, 0, 2});  // A net, short at both ends
    level.ladders.push_back({{12, 0, 0}, {12, 3, -1}, 0, 0.8F});
    level.ladders.push_back({{1.5F, -1.3F, 1.5F}, {1.5F, 1.3F, 1.5F}, 0, 0.6F, 1});
    return level;
}

/// The input from a tick on. A button is pressed when it is first held.
struct Cue {
    int tick = 0;
    float right = 0;
    float forward = 0;
    std::uint32_t held = 0;
    float turn = 0;  ///< Of the look, from the runner's first yaw.
};

struct Runner {
    Vec3 position;
    float yaw = 0;
    std::vector<Cue> cues;
};

std::vector<Runner> course_runners() {
    constexpr std::uint32_t run = bit(Button::run);
    constexpr std::uint32_t jump = bit(Button::jump);
    constexpr std::uint32_t roll = bit(Button::roll);
    constexpr std::uint32_t slide = bit(Button::slide);
    constexpr std::uint32_t attack = bit(Button::attack);
    constexpr std::uint32_t crouch = bit(Button::crouch);
    constexpr std::uint32_t grab = bit(Button::grab);
    const std::vector<Cue> hang_and_mantle{{1, 0, 1, jump}, {30, 0.2F, 1}, {40, 0, 1, jump}, {65}};
    // clang-format off
    return {
        // Ledges
        {{-19.2F, 0, -0.4F}, 25, {{1, 0, 1, jump}, {25, -1, 0}, {60, 1, 0.3F}, {70, 0.5F, -1}, {73, 0, 1}}},
        {{-17, 0, -0.5F}, 0, {{1, 0, 1, jump}, {25, 0, 1, crouch}, {27, 0, 1}, {50, 0, 1, jump}}},
        {{-15, 0, -0.5F}, -10, hang_and_mantle},
        {{-12, 0, -0.5F}, 0, hang_and_mantle},
        {{-10.2F, 0, -0.5F}, 0, hang_and_mantle},
        {{-6, 0, 0.1F}, 0, {{1, 0, 1, jump}, {25, 1, 0}, {60, 0, 0, jump}}},
        {{-22, 0, -0.5F}, 0, hang_and_mantle},
        {{-25, 0, -0.5F}, 0, hang_and_mantle},
        {{-28, 0.15F, -0.7F}, 0, {{0, 0, 1}}},
        {{-8.7F, 9, -0.65F}, 0, {{0, 0, 1}, {50, 0, 0, jump}}},
        {{18.5F, 0, -0.3F}, 0, {{1, 0, 1, jump}, {30, 1, 0}, {45, 0, 0, crouch}, {60, 0, 1, jump}, {85, 0, 1}, {87, 0, 1, jump}}},
        {{17.5F, 2.6F, -3}, 90, {{1, 0, 1, jump}, {40, 0, 0, crouch}}},
        // Ladders
        {{1.2F, 0, 0}, 15, {{1, 0, 1}, {22}, {28, 1, 0.4F}, {32, 0, 0.7F}}},
        {{3, 3, -2}, 180, {{1, 0, 1}}},
        {{5, 0, -0.5F}, 0, {{1, 0, 1}, {24, 0, 1, run | jump}, {26, 0, 1, run}, {48, 0, 1, jump}, {95, 0, 1, crouch}, {97, 0, 1}}},
        {{7.1F, 2.2F, -0.3F}, 0, {{0, 0, 1}, {16, 0, -1}}},
        {{9.9F, 0, -0.5F}, 0, {{1, 0, 1, jump}, {12, 0, -1}, {45, 0, 1}, {47, 0, 1, jump}}},
        {{12, 0, 0.6F}, 0, {{1, 0, 1}}},
        {{21.6F, 0, -0.4F}, 0, {{1, 0, 1}, {25, 0, 0, jump}, {50, 0, 1}}},
        // Grabs: a walk and a throw, a hold that runs out at a wall, two at once, a rescue, a roll
        {{-20, 0, 6}, 0, {{2, 0, 0, grab}, {5, 0.5F, 1, 0, 70}, {15, 0, 0, attack}, {17, 0, 0, grab}}},
        {{-20.4F, 0, 4.9F}, 90, {}},
        {{13.4F, 0, 0.3F}, 0, {{2, 0, 0, grab}, {4, 0.4F, 1, 0, -30}, {22, 0, 0, grab}, {32}, {34, 0, 0, grab}}},
        {{13.4F, 0, -0.5F}, 0, {}},
        {{-14, 0, 6}, 0, {{2, 0, 0, grab}, {4}, {6, 0, 0, grab}, {14}, {16, 0, 0, grab}}},
        {{-14, 0, 5}, 180, {{2, 0, 0, grab}}},
        {{-8, 0, 6}, 0, {{2, 0, 0, grab}}},
        {{-8, 0, 5}, 0, {}},
        {{-8, 0, 7}, 0, {{6, 0, 0, attack}}},
        {{-2, 0, 6}, 0, {{2, 0, 0, grab}}},
        {{-2, 0, 5.2F}, 90, {{1, 0, 0, roll}}},
        // More grabs: in a corner, on the platform, of a slider into a bystander, and a victim hit
        {{3.01F, 0, -4.9F}, 220, {{2, 0, 0, grab}, {4, 0, 1}}},
        {{3.01F, 0, -4.3F}, 0, {}},
        {{22, 2.6F, -2.8F}, 90, {{2, 0, 0, grab}, {12, 0, 0, attack}}},
        {{21.1F, 2.6F, -2.8F}, 0, {}},
        {{-26, 0, 6}, 0, {{3, 0, 1, grab}}},
        {{-26, 0, 5.3F}, 0, {{1, 0, 1}, {2, 0, 1, slide}}},
        {{-26.2F, 0, 4.5F}, 0, {}},
        {{-32, 0, 6}, 0, {{2, 0, 0, grab}}},
        {{-32, 0, 5}, 0, {}},
        {{-32, 0, 4.3F}, 180, {{6, 0, 0, attack}}},
        // Jumps, the crouch and ice
        {{4, 0, 6}, 0, {{1, 0, 0, jump}, {4}, {8, 1, 0, jump}, {20}, {22, 0, 0, jump}, {24}, {26, 0, 0, jump}, {70}, {72, 0, 0, jump}}},
        {{10, 0, 6}, -90, {{1, 0, 1, crouch}, {15, 0, 1, crouch | jump}, {55, 0, 1, crouch | roll}, {80, 0, 1}}},
        {{30, 0, 10}, 180, {{1, 0, 1, run}, {40, 1, 0}, {60, 0, 1, slide}, {90}}},
    };
    // clang-format on
}

void follow(const Runner& runner, int tick, Command& command) {
    const std::uint32_t held = command.held;
    for (const Cue& cue : runner.cues) {
        if (cue.tick == tick) {
            command = make_command(cue.right, cue.forward, runner.yaw + cue.turn, 0);
            command.held = cue.held;
            command.rewind = 1;
        }
    }
    command.pressed = command.held & ~held;
}

}  // namespace

void play_probe_course(const Tuning& tuning, const std::function<void(const World&)>& on_tick) {
    Simulator simulator{make_scene(course_level(), tuning, course_tick_rate).value()};
    World world = make_world(simulator.scene(), 1);
    const std::vector<Runner> runners = course_runners();
    TickInput input;
    for (const Runner& runner : runners) {
        input.joins.push_back(
            {static_cast<PlayerId>(input.joins.size() + 1), runner.position, runner.yaw});
    }
    input.commands.resize(runners.size());
    for (int tick = 0; tick < course_ticks; ++tick) {
        for (std::size_t i = 0; i < runners.size(); ++i) {
            follow(runners[i], tick, input.commands[i]);
        }
        simulator.step(world, input);
        input.joins.clear();
        on_tick(world);
    }
}

}  // namespace footfall
