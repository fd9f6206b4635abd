#include "tests/feet/trial/courses.hpp"

#include "sim/math/angle.hpp"
#include "tests/sim/yard/pieces.hpp"

namespace footfall::test {
namespace {

constexpr float stair_rise = 0.18F;
constexpr float stair_tread = 0.28F;
constexpr int stair_steps = 20;

/// Round the origin, anticlockwise from above. Its treads are 28 cm deep on the line walked.
constexpr float spiral_radius = 1.6F;
constexpr float spiral_step_degrees = 10.027F;
constexpr int spiral_steps = 200;

Vec3 on_spiral(float step, float radius, float height) {
    return turned_by(Vec3{radius, height, 0}, step * spiral_step_degrees);
}

Mesh spiral_stairs() {
    Mesh mesh;
    for (int i = 0; i < spiral_steps; ++i) {
        const auto step = static_cast<float>(i);
        const float top = (step + 1) * stair_rise;
        add_quad(mesh, on_spiral(step, 0.4F, top), on_spiral(step, 3.5F, top),
                 on_spiral(step + 1, 3.5F, top), on_spiral(step + 1, 0.4F, top));
        add_quad(mesh, on_spiral(step, 0.4F, top), on_spiral(step, 3.5F, top),
                 on_spiral(step, 3.5F, top - stair_rise), on_spiral(step, 0.4F, top - stair_rise));
    }
    return mesh;
}

/// `sense` is 1 for up and -1 for down.
Course spiral_course(std::string name, float sense) {
    const float height = 101 * stair_rise;
    return {.name = std::move(name),
            .level = {.mesh = spiral_stairs()},
            .start = on_spiral(100.5F, spiral_radius, height + 0.15F),
            .onward = [sense](Vec3 place) { return yaw_of(horizontal(place)) + sense * 90; },
            .pull =
                [](Vec3 place) {
                    const Vec2 out = horizontal(place);
                    return normalized(out) * (spiral_radius - 0.15F - length(out));
                },
            .beside = {0, height + 0.3F, 0},
            .behind = on_spiral(100.5F, 30, height + 3),
            .stairs = true};
}

Course deck_course(std::string name, Mesh mesh, float speed, float spin) {
    Course course{std::move(name), {.mesh = flat_floor(-20)}, {1, 0.01F, 8}};
    course.level.platforms.push_back({std::move(mesh), {{0, 0, 0}, {9, 2, 3}}, speed, spin});
    return course;
}

std::optional<float> in_bursts(double seconds) {
    const bool goes = seconds < 1.73 || (seconds > 2.6 && seconds < 3.55) || seconds > 3.9;
    return goes ? std::optional{0.0F} : std::nullopt;
}

std::optional<float> weaving(double seconds) {
    return static_cast<float>(50 * sine(240 * seconds));
}

std::optional<float> to_and_fro(double seconds) {
    return seconds > 2.1 && seconds < 3.45 ? 180.0F : 0.0F;
}

}  // namespace

std::vector<Course> courses() {
    const Mesh flight =
        joined({flat_floor(), stairs(stair_steps, stair_rise, stair_tread, -1.03F)});
    const Mesh deck = block({-40, -0.5F, -40}, {40, 0, 40});
    std::vector<Course> all{
        {"flat ground", {.mesh = flat_floor()}},
        {"up a slope", {.mesh = joined({flat_floor(), ramp(30, 4, -1)})}},
        {"down a slope", {.mesh = joined({roof(0, 50, -1), ramp(30, -4, -1)})}},
        {"across a slope", {.mesh = turned_by(incline(25), 70)}, {0, 0.035F, 0}},
        {.name = "up stairs", .level = {.mesh = flight}, .stairs = true},
        {.name = "down stairs",
         .level = {.mesh = moved_by(turned_by(flight, 180), {0, 0, -7.5F})},
         .start = {0, stair_steps * stair_rise, 0},
         .stairs = true},
        {.name = "askew up stairs", .level = {.mesh = turned_by(flight, 35)}, .stairs = true},
        spiral_course("up spiral stairs", 1),
        spiral_course("down spiral stairs", -1),
        deck_course("a moving platform", deck, 2.5F, 0),
        deck_course("a turning platform", deck, 0, 20),
        deck_course("stairs on a platform that moves and turns",
                    joined({deck, stairs(6, stair_rise, stair_tread, 6)}), 1, -8)};
    for (Course& course : all) {
        for (const Vec3 place : {course.beside, course.behind}) {
            add_box(course.level.mesh,
                    {place - Vec3{0.05F, 0.05F, 0.05F}, place + Vec3{0.05F, 0, 0.05F}});
        }
    }
    return all;
}

Command Routine::command(const Course& course, Vec3 place, double seconds) const {
    const std::optional<float> turn = seconds < routine_seconds - 1.5 ? way(seconds) : std::nullopt;
    const Vec2 goal = heading(course.onward(place) + turn.value_or(0)) + course.pull(place);
    return make_command(0, turn ? 1 : 0, yaw_of(goal), 0, runs ? bit(Button::run) : 0);
}

std::vector<Routine> routines() {
    std::vector<Routine> all;
    for (const bool runs : {false, true}) {
        const std::string gait = runs ? "running " : "walking ";
        all.push_back({gait + "in bursts", in_bursts, Facing::free, runs});
        all.push_back({gait + "in curves", weaving, Facing::free, runs});
        all.push_back({gait + "to and fro", to_and_fro, Facing::free, runs});
        all.push_back({gait + "sideways", in_bursts, Facing::sideways, runs});
        all.push_back({gait + "backward", in_bursts, Facing::backward, runs});
    }
    return all;
}

Scene scene_for(const Course& course, std::uint32_t rate, Rules rules) {
    Tuning tuning = default_tuning(rules);
    tuning.lock.range = 1000;
    tuning.lock.cone = 180;
    find_tuning_key("lock.sight_timeout")->value(tuning) = 3600;
    return make_scene(course.level, tuning, rate).value();
}

}  // namespace footfall::test
