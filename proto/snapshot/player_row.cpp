#include "proto/snapshot/player_row.hpp"

#include "sim/legacy/sine_feet.hpp"
#include "sim/math/angle.hpp"
#include "sim/rules/ik/feet.hpp"
#include "sim/state/level.hpp"

namespace footfall::snapshot {
namespace {

// Columns that change together share a group. The orders suit a running player and a baseline
// about 0.1 s old.
// clang-format off
namespace column {
enum : std::size_t {
    velocity_x, velocity_z, x, z, yaw, move_angle, ground_speed, stride,
    velocity_y, y,
    pelvis, left_offset, right_offset,
    left_pitch, left_roll, right_pitch, right_roll,
    state, state_ticks, direction, variant, flags, height, platform,
    action, action_ticks, weapon, health, target, id,
    left_weight, left_hand, right_weight = left_hand + 3, right_hand,
    first_extended = right_hand + 3,
    team = first_extended, player_class,
};
}

using PlayerLayout = Layout<
    Group<3, 3, 1, 1, 4, 3, 2, 7>,
    Group<4, 1>,
    Group<3, 3, 3>,
    Group<2, 2, 2, 2>,
    Group<2, 6, 1, 1, 1, 7, 1>,
    Group<1, 4, 1, 11, 5, 5>,
    Group<5, 6, 6, 6, 5, 6, 6, 6>>;

/// The columns that follow those, for a client that has the extension.
using ExtendedLayout = Layout<
    Group<2, 2>>;
// clang-format on

static_assert(PlayerLayout::size == column::first_extended);
static_assert(PlayerLayout::size + ExtendedLayout::size + 2 * foothold_columns ==
              PlayerRow{}.size());

/// In a row with footholds, an offset's column has the step's progress, and the pitch and the roll
/// are the foothold's.
struct FootColumns {
    float side;
    std::size_t progress, pitch, roll, foothold;
};

constexpr std::size_t first_foothold = PlayerLayout::size + ExtendedLayout::size;
constexpr std::array<FootColumns, 2> foot_columns{
    {{left_side, column::left_offset, column::left_pitch, column::left_roll, first_foothold},
     {right_side, column::right_offset, column::right_pitch, column::right_roll,
      first_foothold + foothold_columns}}};

constexpr float units_per_metre = 256;
constexpr float velocity_units = 16;
constexpr float speed_units = 64;
constexpr float health_units = 100;
constexpr float weight_units = 64;
constexpr std::uint32_t turn = 1024;
constexpr std::size_t rest_variants = 3;
constexpr float turn_units_per_degree = turn / 360.0F;
constexpr std::array<std::size_t, 3> turning_columns{column::yaw, column::move_angle,
                                                     column::stride};

enum Flag : std::uint32_t { grounded = 1, near_ground = 2, far_fall = 4, footholds = 8 };

/// From just above -1/2 to 1/2 of a turn.
std::uint32_t the_short_way(std::uint32_t angle) {
    return (angle + turn / 2 - 1) % turn - (turn / 2 - 1);
}

float degrees_of(std::uint32_t angle) {
    return from_units(the_short_way(angle), 1) * (360.0F / turn);
}

void put_hand(PlayerRow& row, std::size_t weight_column, const Hand& hand, Vec3 position) {
    row[weight_column] = to_units(hand.weight, weight_units);
    if (hand.weight > 0) {
        row[weight_column] = std::max(row[weight_column], 1U);
        put_vector(row, weight_column + 1, hand.target - position, units_per_metre);
    }
}

Hand hand_at(const PlayerRow& row, std::size_t weight_column, Vec3 position) {
    if (row[weight_column] == 0) {
        return {};
    }
    return {position + vector_at(row, weight_column + 1, units_per_metre),
            from_units(row[weight_column], weight_units)};
}

/// What time alone adds to a baseline. `row` needs only its velocity and its action.
struct Drift {
    std::uint32_t x, y, z, state_ticks, action_ticks;
};

Drift drift_of(const PlayerRow& row, const PlayerRow& base, Elapsed elapsed) {
    const auto travel = [&](std::size_t velocity) {
        const auto sum = static_cast<std::int32_t>(row[velocity] + base[velocity]);
        return static_cast<std::uint32_t>((sum * elapsed.travel + 32768) >> 16U);
    };
    return {travel(column::velocity_x), travel(column::velocity_y), travel(column::velocity_z),
            elapsed.ticks, row[column::action] != 0 ? elapsed.ticks : 0};
}

bool has_footholds(const PlayerRow& row) {
    return (row[column::flags] & footholds) != 0;
}

Avatar body_of(const PlayerRow& row) {
    Avatar body;
    restore_body(row, body);
    return body;
}

/// In a row with footholds, a moving player's stride comes with them, less what its speed gives.
/// That saves about as much as the footholds cost.
bool has_paced_stride(const PlayerRow& row) {
    return has_footholds(row) && row[column::ground_speed] != 0;
}

constexpr unsigned paced_stride_order = 2;

std::uint32_t paced_stride(const PlayerRow& row, const PlayerRow& base, Elapsed elapsed,
                           const Tuning& tuning) {
    const float strides = expected_strides(body_of(row), body_of(base), elapsed.seconds,
                                           row[column::platform] != 0, tuning);
    return base[column::stride] + to_units(strides, turn);
}

/// Likewise, its ground speed and move angle are less the change that its velocity and yaw give.
/// `row` needs only those, its flags and its platform.
std::array<std::uint32_t, 2> gait_drift(const PlayerRow& row, const PlayerRow& base) {
    const auto same = [&](std::size_t index) { return row[index] == base[index]; };
    if (!has_footholds(row) || (row[column::platform] | base[column::platform]) != 0 ||
        (same(column::velocity_x) && same(column::velocity_z) && same(column::yaw))) {
        return {};
    }
    const auto gait_of = [](const PlayerRow& of) {
        const Vec2 velocity{from_units(of[column::velocity_x], velocity_units),
                            from_units(of[column::velocity_z], velocity_units)};
        const std::uint32_t angle =
            to_units(yaw_of(velocity), turn_units_per_degree) - of[column::yaw];
        return std::array{to_units(length(velocity), speed_units), velocity != Vec2{} ? angle : 0};
    };
    const auto [speed, angle] = gait_of(row);
    const auto [base_speed, base_angle] = gait_of(base);
    // A smaller change is mostly the velocity's rounding.
    constexpr std::uint32_t noise = 6;
    const auto clear = [](std::uint32_t change) { return change + noise > 2 * noise ? change : 0; };
    return {clear(speed - base_speed), clear(the_short_way(angle - base_angle))};
}

/// One bit if both are the baseline's. Otherwise one more for each, or none for the right if it
/// must be the one.
void write_footholds(BitWriter& out, const PlayerRow& row, const PlayerRow& base,
                     const Tuning& tuning) {
    const auto differs = [&](const FootColumns& foot) {
        return !std::equal(&row[foot.foothold], &row[foot.foothold] + foothold_columns,
                           &base[foot.foothold]);
    };
    const std::array changed{differs(foot_columns[0]), differs(foot_columns[1])};
    out.write_flag(changed[0] || changed[1]);
    if (!changed[0] && !changed[1]) {
        return;
    }
    out.write_flag(changed[0]);
    if (changed[0]) {
        out.write_flag(changed[1]);
    }
    const Avatar body = body_of(row);
    for (std::size_t i = 0; i < changed.size(); ++i) {
        if (const FootColumns& foot = foot_columns[i]; changed[i]) {
            write_foothold(out, &row[foot.foothold], &base[foot.foothold], body, foot.side, tuning);
        }
    }
}

void read_footholds(BitReader& in, PlayerRow& row, const PlayerRow& base, const Tuning& tuning) {
    if (!in.read_flag()) {
        return;
    }
    const bool left = in.read_flag();
    const std::array changed{left, !left || in.read_flag()};
    const Avatar body = body_of(row);
    for (std::size_t i = 0; i < changed.size(); ++i) {
        if (const FootColumns& foot = foot_columns[i]; changed[i]) {
            read_foothold(in, &row[foot.foothold], &base[foot.foothold], body, foot.side, tuning);
        }
    }
}

bool is_plausible(const PlayerRow& row) {
    // A player may fall some way out of the largest level before it dies.
    constexpr auto reach = static_cast<std::uint32_t>(4 * max_coordinate * units_per_metre);
    const auto within = [&](std::size_t index) { return row[index] + reach <= 2 * reach; };
    return row[column::height] <= reach && within(column::x) && within(column::y) &&
           within(column::z);
}

}  // namespace

PlayerRow quantise(const Avatar& avatar, std::uint32_t platform) {
    PlayerRow row{};
    row[column::id] = avatar.id;
    row[column::x] = to_units(avatar.position.x, units_per_metre);
    row[column::y] = to_units(avatar.position.y, units_per_metre);
    row[column::z] = to_units(avatar.position.z, units_per_metre);
    row[column::velocity_x] = to_units(avatar.velocity.x, velocity_units);
    row[column::velocity_y] = to_units(avatar.velocity.y, velocity_units);
    row[column::velocity_z] = to_units(avatar.velocity.z, velocity_units);
    row[column::yaw] = to_units(avatar.yaw, turn_units_per_degree) % turn;
    row[column::move_angle] = to_units(avatar.move_angle, turn_units_per_degree) % turn;
    row[column::stride] = to_units(avatar.stride, turn) % turn;
    row[column::ground_speed] = to_units(avatar.ground_speed, speed_units);

    row[column::state] = static_cast<std::uint32_t>(avatar.state);
    row[column::state_ticks] = avatar.state_ticks;
    row[column::direction] = static_cast<std::uint32_t>(avatar.direction);
    row[column::variant] = avatar.variant;
    row[column::flags] = (avatar.grounded ? grounded : 0U) |
                         (avatar.near_ground ? near_ground : 0U) |
                         (avatar.far_fall ? far_fall : 0U);
    row[column::height] = to_units(avatar.height, units_per_metre);
    row[column::platform] = platform;
    row[column::action] = static_cast<std::uint32_t>(avatar.action);
    row[column::action_ticks] = avatar.action_ticks;
    row[column::weapon] = avatar.weapon;
    row[column::health] = to_units(avatar.health, health_units);
    row[column::target] = avatar.target;
    row[column::team] = avatar.team;
    row[column::player_class] = avatar.player_class;

    const Ik& ik = avatar.ik;
    row[column::pelvis] = to_units(ik.pelvis, units_per_metre);
    row[column::left_offset] = to_units(ik.left.offset, units_per_metre);
    row[column::right_offset] = to_units(ik.right.offset, units_per_metre);
    row[column::left_pitch] = to_units(ik.left.pitch, 1);
    row[column::left_roll] = to_units(ik.left.roll, 1);
    row[column::right_pitch] = to_units(ik.right.pitch, 1);
    row[column::right_roll] = to_units(ik.right.roll, 1);
    put_hand(row, column::left_weight, ik.left_hand, avatar.position);
    put_hand(row, column::right_weight, ik.right_hand, avatar.position);
    return row;
}

void put_steps(PlayerRow& row, const Player& player, std::size_t platforms, const Tuning& tuning) {
    row[column::flags] |= footholds;
    const Avatar body = body_of(row);
    const auto put = [&](const FootColumns& foot, const Step& step, BodyId support) {
        row[foot.progress] = progress_code(step.progress, body, foot.side, tuning);
        row[foot.pitch] = to_units(step.foothold.pitch, 1);
        row[foot.roll] = to_units(step.foothold.roll, 1);
        put_foothold(&row[foot.foothold], step.foothold, support <= platforms ? support : 0);
    };
    put(foot_columns[0], player.legs.left, player.ik.left.support);
    put(foot_columns[1], player.legs.right, player.ik.right.support);
}

std::optional<std::array<SeenStep, 2>> steps_of(const PlayerRow& row, const Tuning& tuning) {
    if (!has_footholds(row)) {
        return std::nullopt;
    }
    const Avatar body = body_of(row);
    const auto step_of = [&](const FootColumns& foot) {
        SeenStep step = foothold_at(&row[foot.foothold]);
        step.foothold.pitch = from_units(row[foot.pitch], 1);
        step.foothold.roll = from_units(row[foot.roll], 1);
        step.progress = progress_of(row[foot.progress], body, foot.side, tuning);
        return step;
    };
    return std::array{step_of(foot_columns[0]), step_of(foot_columns[1])};
}

PlayerId id_of(const PlayerRow& row) {
    return row[column::id];
}

std::uint32_t platform_of(const PlayerRow& row) {
    return row[column::platform];
}

std::uint8_t class_of(const PlayerRow& row) {
    return static_cast<std::uint8_t>(row[column::player_class]);
}

void restore_body(const PlayerRow& row, Avatar& avatar) {
    avatar.id = row[column::id];
    avatar.position = {from_units(row[column::x], units_per_metre),
                       from_units(row[column::y], units_per_metre),
                       from_units(row[column::z], units_per_metre)};
    avatar.velocity = {from_units(row[column::velocity_x], velocity_units),
                       from_units(row[column::velocity_y], velocity_units),
                       from_units(row[column::velocity_z], velocity_units)};
    avatar.yaw = degrees_of(row[column::yaw]);
    avatar.move_angle = degrees_of(row[column::move_angle]);
    avatar.stride = from_units(row[column::stride], turn);
    avatar.ground_speed = from_units(row[column::ground_speed], speed_units);

    avatar.state = static_cast<State>(
        is_known_or_scripted(row[column::state], state_names.size()) ? row[column::state] : 0);
    avatar.state_ticks = row[column::state_ticks];
    avatar.direction = known<Direction>(row[column::direction], direction_names.size());
    avatar.variant = known<std::uint8_t>(row[column::variant], rest_variants);
    avatar.grounded = (row[column::flags] & grounded) != 0;
    avatar.near_ground = (row[column::flags] & near_ground) != 0;
    avatar.far_fall = (row[column::flags] & far_fall) != 0;
    avatar.height = from_units(row[column::height], units_per_metre);
    avatar.action = known<Action>(row[column::action], action_names.size());
    avatar.action_ticks = row[column::action_ticks];
    avatar.weapon = known<std::uint8_t>(row[column::weapon], max_weapons + 1);
    avatar.health = from_units(row[column::health], health_units);
    avatar.target = row[column::target];
    avatar.team = static_cast<std::uint8_t>(row[column::team]);
    avatar.player_class = class_of(row);
}

Avatar restore(const PlayerRow& row, const Tuning& tuning) {
    Avatar avatar;
    restore_body(row, avatar);
    Ik& ik = avatar.ik;
    ik.pelvis = from_units(row[column::pelvis], units_per_metre);
    ik.left_hand = hand_at(row, column::left_weight, avatar.position);
    ik.right_hand = hand_at(row, column::right_weight, avatar.position);
    if (has_footholds(row)) {
        return avatar;
    }
    ik.left.offset = from_units(row[column::left_offset], units_per_metre);
    ik.right.offset = from_units(row[column::right_offset], units_per_metre);
    ik.left.pitch = from_units(row[column::left_pitch], 1);
    ik.left.roll = from_units(row[column::left_roll], 1);
    ik.right.pitch = from_units(row[column::right_pitch], 1);
    ik.right.roll = from_units(row[column::right_roll], 1);
    legacy::place_feet(avatar, tuning);
    return avatar;
}

Elapsed::Elapsed(std::uint32_t tick_count, std::uint32_t tick_rate)
    : ticks{tick_count},
      seconds{static_cast<float>(tick_count) / static_cast<float>(tick_rate)},
      travel{tick_count * static_cast<std::uint32_t>(65536 * units_per_metre / velocity_units / 2) /
             tick_rate} {}

void write_player(BitWriter& out, const PlayerRow& row, const PlayerRow& base, Elapsed elapsed,
                  const Tuning& tuning, Dialect dialect) {
    PlayerRow change;
    for (std::size_t i = 0; i < change.size(); ++i) {
        change[i] = row[i] - base[i];
    }
    const Drift drift = drift_of(row, base, elapsed);
    change[column::x] -= drift.x;
    change[column::y] -= drift.y;
    change[column::z] -= drift.z;
    change[column::state_ticks] -= drift.state_ticks;
    change[column::action_ticks] -= drift.action_ticks;
    const auto [speed_drift, angle_drift] = gait_drift(row, base);
    change[column::ground_speed] -= speed_drift;
    change[column::move_angle] -= angle_drift;
    for (const std::size_t angle : turning_columns) {
        change[angle] = the_short_way(change[angle]);
    }
    const bool paced = dialect != Dialect::first_release && has_paced_stride(row);
    change[column::stride] = paced ? 0 : change[column::stride];
    PlayerLayout::write(out, change.data());
    if (dialect != Dialect::first_release) {
        ExtendedLayout::write(out, change.data() + column::first_extended);
        if (paced) {
            const std::uint32_t lead =
                row[column::stride] - paced_stride(row, base, elapsed, tuning);
            out.write_number(the_short_way(lead), paced_stride_order);
        }
        if (has_footholds(row)) {
            write_footholds(out, row, base, tuning);
        }
    }
}

bool read_player(BitReader& in, PlayerRow& row, const PlayerRow& base, Elapsed elapsed,
                 const Tuning& tuning, Dialect dialect) {
    row = {};
    PlayerLayout::read(in, row.data());
    if (dialect != Dialect::first_release) {
        ExtendedLayout::read(in, row.data() + column::first_extended);
    }
    for (std::size_t i = 0; i < row.size(); ++i) {
        row[i] += base[i];
    }
    const Drift drift = drift_of(row, base, elapsed);
    row[column::x] += drift.x;
    row[column::y] += drift.y;
    row[column::z] += drift.z;
    row[column::state_ticks] += drift.state_ticks;
    row[column::action_ticks] += drift.action_ticks;
    row[column::yaw] %= turn;
    const auto [speed_drift, angle_drift] = gait_drift(row, base);
    row[column::ground_speed] += speed_drift;
    row[column::move_angle] += angle_drift;
    for (const std::size_t angle : turning_columns) {
        row[angle] %= turn;
    }
    if (!has_footholds(row)) {
        std::fill(row.begin() + first_foothold, row.end(), 0);
    } else if (dialect != Dialect::first_release) {
        if (has_paced_stride(row)) {
            const std::uint32_t lead = in.read_number(paced_stride_order);
            row[column::stride] = (paced_stride(row, base, elapsed, tuning) + lead) % turn;
        }
        read_footholds(in, row, base, tuning);
    }
    return in.ok() && is_plausible(row);
}

}  // namespace footfall::snapshot
