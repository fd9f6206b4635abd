#include "client/core/footfalls.hpp"

#include "sim/rules/ik/feet.hpp"

namespace footfall::client {
namespace {

/// Two views that are farther apart than this have a cut between them, such as a seek.
constexpr double longest_frame_seconds = 0.5;
/// How far under a sole its surface is looked for.
constexpr float sole_radius = 0.05F;

float progress_of(const Foot& foot) {
    if (foot.planted) {
        return 0;
    }
    return foot.swing > 0 ? foot.swing : passing;
}

/// At a low frame rate, a runner's foot lands and lifts again between two frames.
bool has_landed(float before, float now) {
    return before > 0 && (now == 0 || (before > passing && now < passing));
}

}  // namespace

void Footfalls::observe(const View& view, PlayerId own, const Scene& scene) {
    events_.clear();
    walkers_.swap(last_walkers_);
    walkers_.clear();
    const double ticks = view.others_tick - std::exchange(last_tick_, view.others_tick);
    const bool cut = ticks < -1 || ticks > longest_frame_seconds * scene.tick_rate;
    for (const Avatar& avatar : view.players) {
        const std::array feet{&avatar.ik.left, &avatar.ik.right};
        walkers_.push_back({avatar.id, {progress_of(*feet[0]), progress_of(*feet[1])}});
        const auto last = std::ranges::lower_bound(last_walkers_, avatar.id, {}, &Walker::id);
        if (cut || last == last_walkers_.end() || last->id != avatar.id) {
            continue;
        }
        for (std::size_t i = 0; i < feet.size(); ++i) {
            if (!has_landed(last->progress[i], walkers_.back().progress[i])) {
                continue;
            }
            const Vec3 sole = feet[i]->target - upward(scene.tuning_of(avatar).ik.ankle);
            const SurfaceId surface =
                scene.level->surfaces.empty()
                    ? 0
                    : solids_.in(view, scene).surface_under(sole, sole_radius);
            const double tick = avatar.id == own ? view.tick : view.others_tick;
            events_.push_back({static_cast<std::uint64_t>(tick),
                               {.type = EventType::footfall,
                                .player = avatar.id,
                                .position = sole,
                                .subject = surface,
                                .amount = avatar.ground_speed,
                                .direction = i == 0 ? Direction::left : Direction::right}});
        }
    }
}

}  // namespace footfall::client
