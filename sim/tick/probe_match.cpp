#include "sim/tick/probe_match.hpp"

#include "sim/math/random.hpp"
#include "sim/tick/probe_course.hpp"
#include "sim/tick/simulator.hpp"

namespace footfall {
namespace {

constexpr std::uint32_t probe_tick_rate = 30;
constexpr int probe_ticks = 300;

Mesh mesh_of_box(const Box& box) {
    Mesh mesh;
    add_box(mesh, box);
    return mesh;
}

/// A tilted yard with walls on three sides and a drop on the fourth.
Level probe_level(Rules rules) {
    Level level;
    add_quad(level.mesh, {-7, -0.3F, -7}, {-7, 0.1F, 7}, {7, 0.3F, 7}, {7, -0.2F, -7});
    add_box(level.mesh, {{-7.3F, -1, -7}, {-7, 6, 7}});
    add_box(level.mesh, {{7, -1, -7}, {7.3F, 6, 7}});
    add_box(level.mesh, {{-7, -1, -7.3F}, {7, 6, -7}});
    add_box(level.mesh, {{1.4F, -1, -3}, {1.7F, 3.5F, 1}});        // A wall to hide behind
    add_box(level.mesh, {{-7, 0.95F, -7}, {-2.5F, 1.2F, -3.1F}});  // A low roof
    add_box(level.mesh, {{4.3F, -1, -7}, {7, 3.9F, -4.6F}});       // A tower
    for (const float step : {1.0F, 2.0F, 3.0F}) {
        add_box(level.mesh, {{3 + 0.4F * step, -1, 0.5F}, {7, 0.1F + 0.19F * step, 3}});
    }
    add_quad(level.mesh, {-5.9F, -0.2F, -1}, {-5.9F, -0.2F, 2}, {-7, 1.9F, 2}, {-7, 1.9F, -1});
    level.spawns = {{{-1, 0.1F, -1}, 20}, {{5.5F, 3.9F, -5.8F}, 140}, {{-3, 0.1F, -1.5F}, -70}};
    level.volumes = {{"trigger", VolumeKind::trigger, mesh_of_box({{-2, -1, -2}, {0.5F, 1, 0}})},
                     {"kill", VolumeKind::kill, mesh_of_box({{5.5F, -1, 5}, {7, 1, 7}})}};
    level.platforms.push_back({box_mesh({2, 0.3F, 2}), {{-3, 0.3F, 3}, {-2, 1.4F, 4}}, 0.7F, 33});
    level.props.push_back({.size = {0.6F, 0.5F, 0.4F},
                           .position = {0.2F, 1, 2.2F},
                           .rotation = {0.36F, 0.48F, 0, 0.8F}});
    if (rules.has(Correction::warm_contacts)) {
        // One falls on the other, on top of a wall where no player goes.
        const Vec3 size{0.2F, 0.1F, 0.3F};
        level.props.push_back({.size = size, .position = {7.15F, 6.05F, 6}});
        level.props.push_back(
            {.size = size, .position = {7.17F, 6.3F, 6.02F}, .rotation = {0, 0.6F, 0, 0.8F}});
    }
    return level;
}

/// A player's place, and its habit: the buttons that it presses at random.
struct Prober {
    Vec3 position;
    float yaw = 0;
    std::uint32_t buttons = 0;
    std::uint32_t first_press = 0;
};

// A button that is added later must not change these matches, so each is named.
constexpr std::uint32_t moving = bit(Button::jump) | bit(Button::slide) | bit(Button::roll);
constexpr std::uint32_t duelling = bit(Button::attack) | bit(Button::lock);
constexpr std::uint32_t fighting = duelling | bit(Button::weapon1) | bit(Button::weapon2);

constexpr auto probers = std::to_array<Prober>({
    {{-4, 0, -1.6F}, 0, bit(Button::slide)},  // Under the roof
    {{-1, 0, -5}, 90, bit(Button::roll)},
    {{5.4F, 0, -2.5F}, -80, bit(Button::jump)},  // Up the walls
    {{0, 0, -5.5F}, 10, bit(Button::jump)},
    {{5.5F, 3.9F, -5.5F}, 130, moving},       // Off the tower
    {{-3, 0.5F, 3}, 0, moving},               // On the platform
    {{2.5F, 0.3F, 2}, -90, 0},                // Up the stairs
    {{3, 0.4F, 4}, -120, moving | fighting},  // Into the kill volume
    {{1, 0.4F, 5}, 170, bit(Button::slide)},  // Over the edge
    {{0.3F, 0.3F, 3.4F}, 0, duelling},        // Into the crate
    {{-1, 0.2F, 0.5F}, 180, duelling},
    {{-1, 0.2F, 2.5F}, 0, duelling, bit(Button::weapon1)},
    {{0, 0.2F, -2}, 120, duelling, bit(Button::weapon2)},
    {{-4.5F, 0.2F, 0.5F}, 90, moving | fighting},  // Up the steep slope
});

/// Each player begins straight ahead, into what it was placed before, and then wanders.
void improvise(Command& command, const Prober& prober, int tick, bool new_buttons, Random& random) {
    constexpr int straight_ticks = 40;
    if (tick == 0) {
        command = make_command(0, 1, prober.yaw, 0, bit(Button::run));
    } else if (tick > straight_ticks && random.chance(0.05F)) {
        const float stick = random.chance(0.25F) ? 0 : random.between(0.4F, 1.3F);
        const float right = stick * random.between(-0.5F, 0.5F);
        const float yaw = random.between(-180, 180);
        const float pitch = random.between(-25, 15);
        const bool runs = stick > 0 && random.chance(0.6F);
        command = make_command(right, stick, yaw, pitch, runs ? bit(Button::run) : 0);
        command.rewind = static_cast<std::uint8_t>(random.below(10));
    }
    const bool rests = command.forward == 0 && prober.buttons != duelling;
    const auto any = static_cast<std::uint32_t>(random.next());
    const auto some = static_cast<std::uint32_t>(random.next());
    const std::uint32_t habit =
        prober.buttons | (new_buttons ? bit(Button::crouch) | bit(Button::grab) : 0);
    command.pressed = !rests && random.chance(0.4F) ? habit & any & some : 0;
    command.pressed |= tick == 0 ? prober.first_press : 0;
    if (new_buttons) {
        command.held &= random.chance(0.2F) ? bit(Button::run) : ~0U;
        command.held |= command.pressed;
    }
}

}  // namespace

const TuningKey& surfaces_feature() {
    static const TuningKey key{.name = "surface",
                               .probe = 0.2F,
                               .feature = true,
                               .member = [](Tuning& tuning, std::size_t) -> float& {
                                   tuning.surfaces = {{.name = "ice", .speed = 1.3F}};
                                   return tuning.surfaces.front().response;
                               }};
    return key;
}

Tuning probe_tuning(Rules rules, const TuningKey* feature) {
    Tuning tuning = default_tuning(rules);
    for (const TuningKey& key : tuning_keys()) {
        key.value(tuning) = key.feature && &key != feature ? key.default_value : key.probe;
    }
    // clang-format off
    const WeaponTuning straight{
        .speed = 17, .radius = 0.2F, .damage = 20, .knockback = 4,
        .windup = {0.1F}, .cooldown = {0.4F}, .lifetime = {0.5F}};
    const WeaponTuning lobbed{
        .speed = 9, .gravity = 13, .radius = 0.1F, .damage = 35, .knockback = 6, .bounces = 2,
        .restitution = 0.6F, .windup = {0.2F}, .cooldown = {0.7F}, .lifetime = {2}};
    // clang-format on
    tuning.weapons.at(0) = straight;
    tuning.weapons.at(1) = lobbed;
    for (std::size_t i = 2; i < tuning.weapons.size(); ++i) {
        tuning.weapons[i] = straight;
    }
    if (feature != nullptr) {
        feature->value(tuning) = feature->probe;
    }
    for (WeaponTuning& weapon : tuning.weapons) {
        // These do nothing without the feature that they belong to.
        weapon.splash_damage = 15;
        weapon.splash_knockback = 5;
        weapon.splash_self = 0.5F;
        weapon.arc = 120;
        weapon.combo_window = {0.3F};
    }
    return tuning;
}

void play_probe_match(Rules rules, const TuningKey* feature,
                      const std::function<void(const World&)>& on_tick) {
    Simulator simulator{
        make_scene(probe_level(rules), probe_tuning(rules, feature), probe_tick_rate).value()};
    World world = make_world(simulator.scene(), 1);
    TickInput input;
    for (const Prober& prober : probers) {
        input.joins.push_back(
            {static_cast<PlayerId>(input.joins.size() + 1), prober.position, prober.yaw});
    }
    input.commands.resize(probers.size());
    Random random{1};
    for (int tick = 0; tick < probe_ticks; ++tick) {
        if (tick == probe_ticks - 2) {
            input.leaves = {static_cast<PlayerId>(probers.size())};
            input.commands.pop_back();
        }
        for (std::size_t i = 0; i < input.commands.size(); ++i) {
            improvise(input.commands[i], probers[i], tick, feature != nullptr, random);
        }
        simulator.step(world, input);
        input.joins.clear();
        input.leaves.clear();
        on_tick(world);
    }
    if (feature != nullptr) {
        play_probe_course(simulator.scene().tuning, on_tick);
    }
}

}  // namespace footfall
