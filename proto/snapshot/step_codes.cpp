#include "proto/snapshot/step_codes.hpp"

#include "sim/math/angle.hpp"
#include "sim/rules/ik/feet.hpp"

namespace footfall::snapshot {
namespace {

// A step is in one of these stages: planted, 12 on the way to the hip, hanging, and 12 from there.
constexpr std::uint32_t half_swing_stages = 12;
constexpr std::uint32_t hanging_stage = half_swing_stages + 1;
constexpr std::uint32_t stage_count = 2 * hanging_stage;
constexpr float stages_in_a_swing = 2 * half_swing_stages;

namespace hold {
enum : std::size_t { platform, y, yaw, x, z };
}

constexpr auto units_in_a_grid_step = static_cast<std::uint32_t>(foothold_units / foothold_grid);
constexpr std::uint32_t foot_turn = 128;

/// The platform, the height and the yaw.
using Lie = Group<0, 5, 2>;
constexpr unsigned grid_order = 2;
constexpr unsigned fine_order = 4;

/// From just above -1/2 to 1/2 of a cycle.
std::uint32_t nearest_turn(std::uint32_t value, std::uint32_t cycle) {
    return (value + cycle / 2 - 1) % cycle - (cycle / 2 - 1);
}

std::uint32_t stage_of(float progress) {
    if (progress <= 0 || progress == passing) {
        return progress <= 0 ? 0 : hanging_stage;
    }
    const auto whole = static_cast<std::uint32_t>(std::min(progress, 0.999F) * stages_in_a_swing);
    return whole + (whole < half_swing_stages ? 1 : 2);
}

float expected_progress(const Avatar& body, float side, const Tuning& tuning) {
    if (!steps_with_feet(body)) {
        return passing;
    }
    if (body.ground_speed <= least_striding_speed) {
        return 0;
    }
    const float duty = cadence_at(body.ground_speed, tuning).duty;
    return std::clamp((phase_of(body.stride, side) - duty) / (1 - duty), 0.0F, 0.999F);
}

std::uint32_t yaw_units(float degrees) {
    return to_units(degrees, foot_turn / 360.0F) % foot_turn;
}

/// What a new foothold is coded against. On a platform that is the baseline's, since the two ends
/// need not agree on where the platform is.
class Expectation {
public:
    Expectation(std::uint32_t platform, const std::uint32_t* base, const Avatar& body, float side,
                const Tuning& tuning)
        : on_platform_{platform != 0}, body_{body}, side_{side}, tuning_{tuning} {
        if (!on_platform_) {
            start_ = {0, to_units(body.position.y, foothold_units), yaw_units(body.yaw)};
        } else if (platform == base[hold::platform]) {
            std::copy_n(base, foothold_columns, start_.begin());
        }
    }

    std::uint32_t y() const { return start_[hold::y]; }
    std::uint32_t yaw() const { return start_[hold::yaw]; }

    /// `strides` says whether the foot is in mid-stride, or on a platform a whole stride on.
    Vec2 place(bool strides, std::uint32_t foot_yaw) const {
        const Cadence cadence = cadence_at(body_.ground_speed, tuning_);
        if (on_platform_) {
            const SeenStep last = foothold_at(start_.data());
            const Vec2 way = heading(from_units(foot_yaw, foot_turn / 360.0F) + body_.move_angle);
            return horizontal(last.foothold.place) +
                   (strides ? way / cadence.strides_per_metre : Vec2{});
        }
        const Vec2 stance = horizontal(body_.position) +
                            to_the_right(heading(body_.yaw)) * (side_ * tuning_.ik.stance);
        if (!strides) {
            return stance;
        }
        // The foothold is where the hip is in the middle of the nearest stance.
        const float due = cadence.duty / 2 - phase_of(body_.stride, side_);
        const float ahead = (due < -0.5F ? due + 1 : due) / cadence.strides_per_metre;
        return stance + heading(body_.yaw + body_.move_angle) * ahead;
    }

private:
    bool on_platform_;
    const Avatar& body_;
    float side_;
    const Tuning& tuning_;
    std::array<std::uint32_t, foothold_columns> start_{};
};

}  // namespace

std::uint32_t progress_code(float progress, const Avatar& body, float side, const Tuning& tuning) {
    const float expected = expected_progress(body, side, tuning);
    const auto part = [](float of) {
        return (of > 0 ? 1 : 0) + (of >= passing ? 1 : 0) + (of > passing ? 1 : 0);
    };
    if (part(progress) == part(expected) &&
        std::fabs(progress - expected) < 1 / stages_in_a_swing) {
        return 0;
    }
    return nearest_turn(stage_count + stage_of(progress) - stage_of(expected), stage_count);
}

float progress_of(std::uint32_t code, const Avatar& body, float side, const Tuning& tuning) {
    const float expected = expected_progress(body, side, tuning);
    if (code == 0) {
        return expected;
    }
    const std::uint32_t stage = (stage_count + stage_of(expected) + code) % stage_count;
    if (stage == 0 || stage == hanging_stage) {
        return stage == 0 ? 0 : passing;
    }
    return (static_cast<float>(stage) - (stage < hanging_stage ? 0.5F : 1.5F)) / stages_in_a_swing;
}

float expected_strides(const Avatar& body, const Avatar& base, float seconds, bool rides,
                       const Tuning& tuning) {
    const auto speed_of = [](const Avatar& at) {
        return steps_with_feet(at) ? at.ground_speed : 0;
    };
    const float speed = (speed_of(body) + speed_of(base)) / 2;
    const float distance = speed * seconds;
    if (distance <= 0) {
        return 0;
    }
    const float grade = rides ? 0 : (body.position.y - base.position.y) / distance;
    return distance * strides_per_metre(speed, tuning) * quickening(grade);
}

void put_foothold(std::uint32_t* columns, const Foothold& foothold, std::uint32_t platform) {
    columns[hold::platform] = platform;
    columns[hold::x] = to_units(foothold.place.x, foothold_units);
    columns[hold::y] = to_units(foothold.place.y, foothold_units);
    columns[hold::z] = to_units(foothold.place.z, foothold_units);
    columns[hold::yaw] = yaw_units(foothold.yaw);
}

SeenStep foothold_at(const std::uint32_t* columns) {
    const Vec3 place{from_units(columns[hold::x], foothold_units),
                     from_units(columns[hold::y], foothold_units),
                     from_units(columns[hold::z], foothold_units)};
    return {{place, from_units(nearest_turn(columns[hold::yaw], foot_turn), foot_turn / 360.0F)},
            columns[hold::platform]};
}

void write_foothold(BitWriter& out, const std::uint32_t* columns, const std::uint32_t* base,
                    const Avatar& body, float side, const Tuning& tuning) {
    const Expectation expected{columns[hold::platform], base, body, side, tuning};
    const std::array lie{columns[hold::platform] - base[hold::platform],
                         columns[hold::y] - expected.y(),
                         nearest_turn(columns[hold::yaw] - expected.yaw(), foot_turn)};
    Lie::write(out, lie.data());

    const bool on_grid = (columns[hold::x] | columns[hold::z]) % units_in_a_grid_step == 0;
    out.write_flag(on_grid);
    const Vec2 place = horizontal(foothold_at(columns).foothold.place);
    Vec2 guess = expected.place(on_grid, columns[hold::yaw]);
    if (on_grid && columns[hold::platform] != 0) {
        // Or it is the baseline's step, aimed again.
        const Vec2 same_step = expected.place(false, columns[hold::yaw]);
        const bool strides = length_squared(place - guess) < length_squared(place - same_step);
        out.write_flag(strides);
        guess = strides ? guess : same_step;
    }
    const float scale = on_grid ? foothold_grid : foothold_units;
    const auto difference = [&](std::size_t column, float guessed) {
        const auto units = static_cast<std::int32_t>(columns[column]);
        return static_cast<std::uint32_t>(on_grid ? units / std::int32_t{units_in_a_grid_step}
                                                  : units) -
               to_units(guessed, scale);
    };
    out.write_number(difference(hold::x, guess.x), on_grid ? grid_order : fine_order);
    out.write_number(difference(hold::z, guess.z), on_grid ? grid_order : fine_order);
}

void read_foothold(BitReader& in, std::uint32_t* columns, const std::uint32_t* base,
                   const Avatar& body, float side, const Tuning& tuning) {
    std::array<std::uint32_t, Lie::size> lie{};
    Lie::read(in, lie.data());
    columns[hold::platform] = base[hold::platform] + lie[hold::platform];
    const Expectation expected{columns[hold::platform], base, body, side, tuning};
    columns[hold::y] = expected.y() + lie[hold::y];
    columns[hold::yaw] = (expected.yaw() + lie[hold::yaw]) % foot_turn;

    const bool on_grid = in.read_flag();
    const bool strides = on_grid && (columns[hold::platform] == 0 || in.read_flag());
    const Vec2 guess = expected.place(strides, columns[hold::yaw]);
    const auto coordinate = [&](float guessed) {
        return on_grid ? (to_units(guessed, foothold_grid) + in.read_number(grid_order)) *
                             units_in_a_grid_step
                       : to_units(guessed, foothold_units) + in.read_number(fine_order);
    };
    columns[hold::x] = coordinate(guess.x);
    columns[hold::z] = coordinate(guess.z);
}

}  // namespace footfall::snapshot
