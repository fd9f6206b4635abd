#include "tools/lib/explore/plan.hpp"

#include <algorithm>
#include <cmath>

#include "sim/math/angle.hpp"
#include "sim/rules/moves/state_rules.hpp"

namespace footfall::explore {
namespace {

constexpr int floor_probes = 16;
constexpr int ledge_probes = 24;
constexpr float longest_wait_seconds = 120;
/// A longer wait is chosen less often, in proportion.
constexpr float cheap_wait_seconds = 5;

float jump_reach(const Tuning& tuning) {
    return tuning.jump.height * (1 + tuning.jump.air_jumps) + tuning.jump.tuck +
           (tuning.ledge.enabled != 0 ? tuning.ledge.reach : tuning.capsule.step_height);
}

/// About as far as a running jump goes, with its run-up.
float jump_range(const Tuning& tuning) {
    const float flight = 2 * std::sqrt(2 * tuning.jump.height / tuning.jump.gravity);
    return std::clamp(tuning.move.run_speed * (flight + 0.4F), 3.0F, 30.0F);
}

/// A floor nearby on which no player has stood yet, or a place with no floor at all.
std::optional<Vec3> find_new_ground(Rollout& rollout, Random& random) {
    const Tuning& tuning = rollout.driver().tuning();
    const Solids& solids = rollout.solids();
    const float bottom = solids.tree().bounds().min.y - 1;
    const float least_normal = sin_cos(tuning.capsule.slope_limit).cos;
    for (int i = 0; i < floor_probes; ++i) {
        const Vec2 way = heading(random.between(-180, 180));
        const float distance = random.between(0.5F, jump_range(tuning));
        const Vec3 level = rollout.player().position + with_height(way * distance, 0);
        const Vec3 from = level + upward(random.between(0.3F, jump_reach(tuning) + 0.5F));
        const Vec3 to = with_height(horizontal(from), std::min(bottom, level.y - 1));
        const std::optional<Hit> hit = solids.raycast(from, to);
        const Vec3 place = hit ? lerp(from, to, hit->fraction) : level;
        if (hit &&
            (hit->normal.y < least_normal || rollout.archive().knows_floor(place, hit->body))) {
            continue;
        }
        // Most of what is unknown is behind a wall, and would crowd out a small hole in plain
        // sight.
        const Vec3 eye = rollout.player().position + upward(0.9F * rollout.player().height);
        if (random.chance(0.08F) || !solids.raycast(eye, from)) {
            return place;
        }
    }
    return std::nullopt;
}

/// A point on one of the triangles that a jump might get onto. A ray would seldom hit a small one.
std::optional<Vec3> find_ledge(Rollout& rollout, Random& random) {
    const Tuning& tuning = rollout.driver().tuning();
    const LevelTree& tree = *rollout.driver().scene().tree;
    const Vec3 feet = rollout.player().position;
    const float range = random.between(0.3F, 0.9F) * jump_range(tuning);
    const Box box{feet + Vec3{-range, 0.05F, -range},
                  feet + Vec3{range, jump_reach(tuning), range}};
    std::vector<std::uint32_t> triangles;
    tree.gather(box, triangles);
    const float least_normal = sin_cos(tuning.capsule.slope_limit).cos;
    const Mesh& mesh = tree.mesh();
    for (int i = 0; i < ledge_probes && !triangles.empty(); ++i) {
        const std::uint32_t pick = random.below(static_cast<std::uint32_t>(triangles.size()));
        const auto [a, b, c] = mesh.triangles[triangles[pick]];
        const Vec3 corner = mesh.vertices[a];
        const Vec3 normal = normalized(cross(mesh.vertices[b] - corner, mesh.vertices[c] - corner));
        const Vec3 on_edge = lerp(mesh.vertices[b], mesh.vertices[c], random.between(0, 1));
        const Vec3 place = lerp(corner, on_edge, std::sqrt(random.between(0, 1)));
        // A known ledge may be the way out of a dead end.
        if (std::fabs(normal.y) >= least_normal && overlaps(box, {place, place}) &&
            (random.chance(0.1F) || !rollout.archive().knows_floor(place, 0))) {
            return place;
        }
    }
    return std::nullopt;
}

/// One of the props nearby, to push or to jump on.
std::optional<Vec3> find_prop(const Driver& driver, Random& random) {
    std::optional<Vec3> chosen;
    std::uint32_t count = 0;
    for (const Prop& prop : driver.world().props) {
        if (length_squared(prop.position - driver.player().position) < square(3) &&
            random.below(++count) == 0) {
            chosen = prop.position;
        }
    }
    return chosen;
}

std::uint32_t choose_trick(Random& random, float chance_of_none) {
    if (random.chance(chance_of_none)) {
        return 0;
    }
    const float dice = random.between(0, 1);
    return bit(dice < 0.65F ? Button::jump : dice < 0.87F ? Button::slide : Button::roll);
}

void choose_course(Plan& plan, Rollout& rollout, Random& random, std::optional<Vec3> goal) {
    const Driver& driver = rollout.driver();
    const Player& player = driver.player();
    plan.yaw = random.between(-180, 180);
    plan.ticks = driver.ticks_in(random.between(0.2F, 1.2F));
    plan.trick = choose_trick(random, 0.35F);
    plan.cue = random.chance(0.55F) ? Cue::obstacle : Cue::timed;
    if (clings(player) && !goal && random.chance(0.8F)) {
        plan.yaw =
            player.yaw + (random.chance(0.5F) ? 0 : 90 * static_cast<float>(random.below(4)));
        return;
    }
    bool homes = goal.has_value() || random.chance(0.6F);
    if (!goal && !driver.world().props.empty() && random.chance(0.3F)) {
        goal = find_prop(driver, random);
        homes = homes && random.chance(0.5F);
        plan.ticks *= goal ? 2 : 1;
        plan.trick = goal ? (homes ? bit(Button::jump) : 0) : plan.trick;
    }
    if (!goal && random.chance(0.3F)) {
        goal = find_ledge(rollout, random);
        homes = homes || (goal && random.chance(0.6F));
    }
    if (!goal && random.chance(0.7F)) {
        goal = find_new_ground(rollout, random);
        plan.trick = goal && random.chance(0.3F) ? 0 : plan.trick;
    }
    if (!goal) {
        return;
    }
    const Vec3 way = *goal - player.position;
    const float distance = length(horizontal(way));
    const float speed = std::max(driver.tuning().move.run_speed, 1.0F);
    plan.yaw = yaw_of(horizontal(way));
    plan.ticks = std::max(plan.ticks, driver.ticks_in(std::min(distance / speed + 0.2F, 3.0F)));
    plan.target = homes ? goal : std::nullopt;
    if (way.y > driver.tuning().capsule.step_height && random.chance(0.8F)) {
        plan.trick = bit(Button::jump);
    }
    if (homes && random.chance(0.4F)) {
        plan.cue = Cue::near_target;
        plan.cue_distance = random.between(0.1F, 0.7F) * jump_range(driver.tuning());
    }
}

void choose_script_button(Plan& plan, const Driver& driver, Random& random) {
    const auto buttons = static_cast<std::uint32_t>(driver.scene().declared().buttons.size());
    if (!driver.scene().script || !random.chance(buttons > 0 ? 0.35F : 0.03F)) {
        return;
    }
    // A script may make anything of an attack, too.
    plan.script_button = buttons == 0 || random.chance(0.1F)
                             ? bit(Button::attack)
                             : 1U << (first_script_button + random.below(buttons));
    if (random.chance(0.6F)) {
        plan.script_from = random.below(plan.ticks);
    }
    plan.script_ticks = random.chance(0.4F) ? 1 : driver.ticks_in(random.between(0.2F, 6));
    plan.pitch = random.chance(0.5F) ? 0 : std::round(random.between(-60, 80));
}

float path_length(const Platform& platform) {
    float sum = 0;
    for (std::size_t i = 1; i < platform.path.size(); ++i) {
        sum += length(platform.path[i] - platform.path[i - 1]);
    }
    return sum;
}

/// One of the platforms whose paths come near the player.
std::optional<std::size_t> find_platform(const Driver& driver, Random& random) {
    const std::vector<Platform>& platforms = driver.scene().level->platforms;
    const Vec3 place = driver.player().position;
    std::optional<std::size_t> chosen;
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < platforms.size(); ++i) {
        Box path;
        for (const Vec3 point : platforms[i].path) {
            path = including(path, point);
        }
        const Box shape = bounds_of(platforms[i].mesh);
        const float reach = length(highest(shape.max, -shape.min)) + jump_range(driver.tuning());
        if (overlaps(grown(path, reach), {place, place}) && random.below(++count) == 0) {
            chosen = i;
        }
    }
    return chosen;
}

}  // namespace

Plan choose_plan(Rollout& rollout, Random& random, std::optional<Vec3> goal) {
    const Driver& driver = rollout.driver();
    const Tuning& tuning = driver.tuning();
    Plan plan;
    choose_course(plan, rollout, random, goal);
    plan.yaw = std::round(wrapped(plan.yaw));
    plan.held = random.chance(0.9F) ? bit(Button::run) : 0;
    const bool crouches = clings(driver.player()) || tuning.crouch.enabled != 0;
    if (crouches && random.chance(0.06F)) {
        plan.held = bit(Button::crouch);
    }
    plan.stops = random.chance(0.2F);
    plan.cue_ticks = plan.cue == Cue::timed
                         ? random.below(plan.ticks)
                         : random.below(std::max(1U, tuning.jump.fall_timeout.ticks));
    plan.second_trick = choose_trick(random, 0.8F);
    if (tuning.jump.release_cut > 0 && random.chance(0.15F)) {
        plan.jump_hold = driver.ticks_in(random.between(0.02F, 0.3F));
    }
    plan.drops_in = (plan.trick == 0 || plan.cue == Cue::timed) && random.chance(0.4F);
    if (tuning.jump.air_jumps > 0 && random.chance(0.7F)) {
        plan.air_jump_speed = random.chance(0.6F) ? 0.5F : random.between(-7, 0);
    }
    plan.swerve = random.chance(0.15F) ? std::round(random.between(-150, 150)) : 0;
    plan.climbs = random.chance(0.8F);
    choose_script_button(plan, driver, random);
    return plan;
}

Boarding choose_boarding(const Driver& driver, Random& random) {
    const Level& level = *driver.scene().level;
    const std::optional<std::size_t> index = !level.platforms.empty() && random.chance(0.25F)
                                                 ? find_platform(driver, random)
                                                 : std::nullopt;
    if (!index) {
        return {};
    }
    const Platform& platform = level.platforms[*index];
    const float period = std::min(
        platform.speed > 0 ? 2 * path_length(platform) / platform.speed : 0, longest_wait_seconds);
    if (driver.player().support == *index + 1 || period == 0) {
        return {driver.ticks_in(random.between(0, cheap_wait_seconds))};
    }
    // Any time will do at which it is about as near as it comes.
    const Box shape = bounds_of(platform.mesh);
    const Vec3 spot{random.between(shape.min.x, shape.max.x) * 0.7F, shape.max.y,
                    random.between(shape.min.z, shape.max.z) * 0.7F};
    const World& world = driver.world();
    const std::uint32_t lead = driver.ticks_in(random.between(0.2F, 0.8F));
    Boarding best;
    float least = 0;
    for (std::uint32_t wait = 0; wait <= driver.ticks_in(period); wait += driver.ticks_in(0.25F)) {
        const PlatformPose pose =
            pose_of(level, *index, world.platform_orders,
                    static_cast<double>(world.tick + wait + lead), driver.scene().tick_rate);
        const Vec3 deck = pose.position + turned(spot, sin_cos(pose.yaw));
        const float distance = length(deck - driver.player().position) + random.between(0, 1.5F);
        if (!best.deck || distance < least) {
            best = {wait, deck};
            least = distance;
        }
    }
    return random.below(best.ticks + 1) <= driver.ticks_in(cheap_wait_seconds) ? best : Boarding{};
}

}  // namespace footfall::explore
