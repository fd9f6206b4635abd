#include "tests/feet/trial/foot_watch.hpp"

#include "tests/sim/yard/pieces.hpp"

namespace footfall::test {
namespace {

/// A surface up to this far above a sole is one that the sole is inside.
constexpr double deepest_burial = 0.7;

void keep_worst(double& worst, double value) {
    worst = value <= worst ? worst : value;  // So that a NaN is kept.
}

PlatformPose pose_of_body(std::size_t body, std::span<const PlatformPose> platforms) {
    return body == 0 ? PlatformPose{} : platforms[body - 1];
}

Vec3 in_axes_of(Vec3 point, const PlatformPose& pose) {
    return pose.yaw == 0 ? point - pose.position : turned_by(point - pose.position, -pose.yaw);
}

double area_from_above(Vec3 a, Vec3 b, Vec3 c) {
    return (double{b.x} - a.x) * (double{c.z} - a.z) - (double{b.z} - a.z) * (double{c.x} - a.x);
}

bool is_moving(const Avatar& avatar) {
    return avatar.state == State::walk || avatar.state == State::run;
}

}  // namespace

FootWatch::FootWatch(const Level& level, const Tuning& tuning) : tuning_{tuning} {
    const auto add = [&](const Mesh& mesh) {
        std::vector<Face>& faces = faces_.emplace_back();
        for (const auto& [i, j, k] : mesh.triangles) {
            const Vec3 a = mesh.vertices[i];
            const Vec3 b = mesh.vertices[j];
            const Vec3 c = mesh.vertices[k];
            if (std::fabs(area_from_above(a, b, c)) > 1e-3 * length(cross(b - a, c - a))) {
                faces.push_back({a, b, c, including(box_around(a, b), c)});
            }
        }
    };
    add(level.mesh);
    for (const Platform& platform : level.platforms) {
        add(platform.mesh);
    }
}

std::optional<FootWatch::Surface> FootWatch::surface_at(
    Vec3 sole, std::span<const PlatformPose> platforms) const {
    std::optional<Surface> top;
    for (std::size_t body = 0; body < faces_.size(); ++body) {
        const PlatformPose pose = pose_of_body(body, platforms);
        const Vec3 p = in_axes_of(sole, pose);
        for (const auto& [a, b, c, bounds] : faces_[body]) {
            if (!overlaps(bounds, {p - upward(2), p + upward(1)})) {
                continue;
            }
            const double whole = area_from_above(a, b, c);
            const double u = area_from_above(p, b, c) / whole;
            const double v = area_from_above(a, p, c) / whole;
            const double height = pose.position.y + u * a.y + v * b.y + (1 - u - v) * c.y;
            if (std::min({u, v, 1 - u - v}) >= -1e-12 && height <= sole.y + deepest_burial &&
                (!top || height > top->height)) {
                top = Surface{height, body};
            }
        }
    }
    return top;
}

bool FootWatch::is_whole(const Avatar& avatar, const Foot& foot,
                         std::span<const PlatformPose> platforms) const {
    const Vec3 sole = foot.target - upward(tuning_.ik.ankle);
    return std::ranges::all_of(std::array{tuning_.ik.toe, -tuning_.ik.heel}, [&](float ahead) {
        const Vec3 end = sole + turned_by(Vec3{0, 0, -ahead}, avatar.yaw + foot.turn);
        const std::optional<Surface> surface = surface_at(end, platforms);
        return surface && std::fabs(surface->height - sole.y - ahead * tangent(foot.pitch)) < 0.05;
    });
}

void FootWatch::see_foot(const Avatar& avatar, std::size_t side,
                         std::span<const PlatformPose> platforms) {
    const IkTuning& ik = tuning_.ik;
    const Foot& foot = side == 0 ? avatar.ik.left : avatar.ik.right;
    const Vec3 sole = foot.target - upward(ik.ankle);
    const std::optional<Surface> surface = surface_at(sole, platforms);
    keep_worst(figures_.offset_error,
               std::fabs(avatar.position.y + avatar.ik.pelvis + foot.offset - sole.y));
    std::optional<Stand>& stand = stands_.at(side);
    if (!foot.planted) {
        keep_worst(figures_.buried, surface ? surface->height - sole.y : 0);
        stand.reset();
        return;
    }
    keep_worst(figures_.off_surface, surface ? std::fabs(surface->height - sole.y) : 1);
    const Vec3 hips = avatar.position + upward(avatar.ik.pelvis + ik.hip_height);
    const Vec3 hip = hips + turned_by(Vec3{side == 0 ? -ik.stance : ik.stance, 0, 0}, avatar.yaw);
    keep_worst(figures_.leg, std::max(length(foot.target - hips), length(foot.target - hip)));

    const std::size_t body = stand ? stand->body : surface.value_or(Surface{}).body;
    const PlatformPose pose = pose_of_body(body, platforms);
    const Vec3 place = in_axes_of(foot.target, pose);
    const Vec3 angles{foot.pitch, avatar.yaw + foot.turn - pose.yaw, foot.roll};
    if (!stand) {
        stand = Stand{body, place, place, angles};
        figures_.steps += is_moving(avatar) ? 1 : 0;
        figures_.whole_steps += is_moving(avatar) && is_whole(avatar, foot, platforms) ? 1 : 0;
    }
    keep_worst(figures_.slide_in_a_frame, length(place - std::exchange(stand->last, place)));
    keep_worst(figures_.slide_in_a_stance, length(place - stand->first));
    const Vec3 turn = angles - stand->angles;
    for (const double angle : {turn.x, turn.y, turn.z}) {
        keep_worst(figures_.turn_in_a_stance, std::fabs(std::remainder(angle, 360)));
    }
}

void FootWatch::see(const Avatar& avatar, std::span<const PlatformPose> platforms,
                    double seconds_passed) {
    see_foot(avatar, 0, platforms);
    see_foot(avatar, 1, platforms);
    if (is_moving(avatar)) {
        ++figures_.moving_frames;
        figures_.supported_frames += avatar.ik.left.planted || avatar.ik.right.planted ? 1 : 0;
    }
    if (last_ && seconds_passed > 0) {
        const Vec3 moved = avatar.position - last_->position;
        keep_worst(figures_.hip_speed,
                   std::fabs(moved.y + avatar.ik.pelvis - last_->ik.pelvis) / seconds_passed);
        for (const Foot Ik::* foot : {&Ik::left, &Ik::right}) {
            const Vec3 way = (avatar.ik.*foot).target - (last_->ik.*foot).target - moved;
            keep_worst(figures_.foot_speed, length(horizontal(way)) / seconds_passed);
        }
    }
    last_ = avatar;
}

}  // namespace footfall::test
