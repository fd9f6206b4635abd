#include "tools/bots/behavior/bot.hpp"

#include <algorithm>

#include "sim/math/angle.hpp"
#include "tools/bots/behavior/adventurer.hpp"
#include "tools/bots/behavior/steering.hpp"

namespace footfall::bots {
namespace {

constexpr float look_turn_rate = 360;  // Degrees a second.
constexpr float hunting_range = 40;
/// The lengths of a slide and of a roll, with room to stop.
constexpr Caution before_a_trick{.reach = 4};

template <class Entity>
const Avatar* find_living(std::span<const Entity> everyone, PlayerId id) {
    const auto found = std::ranges::lower_bound(everyone, id, {}, &Avatar::id);
    return found != everyone.end() && found->id == id && found->state != State::dead ? &*found
                                                                                     : nullptr;
}

template <class Entity>
const Avatar* nearest_other(std::span<const Entity> everyone, const Avatar& self) {
    const Avatar* nearest = nullptr;
    float least = square(hunting_range);
    for (const Avatar& other : everyone) {
        const float distance = length_squared(other.position - self.position);
        if (distance < least && other.id != self.id && other.state != State::dead) {
            least = distance;
            nearest = &other;
        }
    }
    return nearest;
}

Button button_of_weapon(std::uint8_t weapon) {
    return weapon == 1 ? Button::weapon1 : Button::weapon2;
}

}  // namespace

// Each random number is drawn in a statement of its own, since compilers differ in the order in
// which they evaluate arguments.
class Bot::Mind {
public:
    Mind(Behavior behavior, std::uint64_t seed) : behavior_{behavior}, seed_{seed} {}

    template <class Entity>
    Command think(const Scene& scene, const Avatar& self, std::span<const Entity> everyone) {
        if (self.id != self_id_) {
            wake(self);
        }
        if (behavior_ != Behavior::idle && activity_time_.due()) {
            choose_activity(scene);
        }
        if (activity_ == Activity::pause || self.state == State::dead) {
            return with_optional_moves(scene, self, nullptr, make_command(0, 0, look_, 0));
        }
        buttons_ = 0;
        const Avatar* foe = activity_ == Activity::hunt ? watch(scene, self, everyone) : nullptr;
        if (steer_time_.due()) {
            steer(scene, self, foe);
        }
        if (behavior_ != Behavior::wander) {
            handle_weapons(scene, self, foe);
            do_tricks(scene, self, foe);
        }
        return with_optional_moves(scene, self, foe, command(scene, self, foe));
    }

private:
    /// What a bot does for the next few seconds. A `dare` is a run that fears no fall, and takes
    /// obstacles with a jump or a slide, which is how bots come to crouch, land and grab walls.
    enum class Activity : std::uint8_t { stroll, run, dare, hunt, pause };

    class Countdown {
    public:
        /// Counts a tick. True from when the time is up until it is started again.
        bool due() {
            ticks_ -= ticks_ > 0 ? 1 : 0;
            return ticks_ == 0;
        }
        void start(const Scene& scene, float seconds) {
            ticks_ = static_cast<std::uint32_t>(seconds * static_cast<float>(scene.tick_rate));
        }

    private:
        std::uint32_t ticks_ = 0;
    };

    void wake(const Avatar& self) {
        self_id_ = self.id;
        random_ = Random{seed_, 0, self.id};
        adventurer_ = Adventurer{Random{seed_, 1, self.id}};
        look_ = self.yaw;
        course_ = random_.between(-180, 180);
    }

    void choose_activity(const Scene& scene) {
        const std::uint32_t percent = random_.below(100);
        if (behavior_ == Behavior::fight) {
            activity_ = Activity::hunt;
        } else if (behavior_ == Behavior::wander) {
            activity_ = percent < 35 ? Activity::stroll : Activity::run;
        } else {
            activity_ = percent < 18   ? Activity::stroll
                        : percent < 48 ? Activity::run
                        : percent < 63 ? Activity::dare
                        : percent < 95 ? Activity::hunt
                                       : Activity::pause;
        }
        const float least = activity_ == Activity::pause  ? scene.tuning.rest.delay.seconds + 1
                            : activity_ == Activity::hunt ? 4.0F
                                                          : 1.5F;
        activity_time_.start(scene, least + random_.between(0, 3));
        curve_ = random_.between(-30, 30);
        wanted_weapon_ = static_cast<std::uint8_t>(random_.below(3));
    }

    template <class Entity>
    const Avatar* watch(const Scene& scene, const Avatar& self, std::span<const Entity> everyone) {
        if (watch_time_.due()) {
            watch_time_.start(scene, 0.5F);
            const Avatar* nearest = nearest_other(everyone, self);
            foe_id_ = nearest != nullptr && can_see(scene, self, *nearest) ? nearest->id : 0;
        }
        return find_living(everyone, self.target != 0 ? self.target : foe_id_);
    }

    /// Closes in to the weapon's range, and there circles.
    float fighting_course(const Avatar& self, const Avatar& foe) const {
        const Vec2 way = horizontal(foe.position - self.position);
        const float distance = length(way);
        const float turn = self.weapon == 0 || distance > 8 ? 0.0F : distance > 4 ? 90.0F : 150.0F;
        return wrapped(yaw_of(way) + std::copysign(turn, curve_));
    }

    void steer(const Scene& scene, const Avatar& self, const Avatar* foe) {
        constexpr float interval = 0.15F;
        steer_time_.start(scene, interval);
        const bool held_up =
            self.grounded && self.ground_speed < scene.tuning.move.crouch_speed / 2;
        slow_steps_ = held_up ? slow_steps_ + 1 : 0;
        detour_steps_ -= detour_steps_ > 0 ? 1 : 0;
        const bool chasing = foe != nullptr && detour_steps_ == 0;
        course_ = chasing ? fighting_course(self, *foe) : wrapped(course_ + curve_ * interval);

        const bool daring = activity_ == Activity::dare;
        const Caution caution{1.2F + self.ground_speed * 0.2F, daring ? 30.0F : 2.5F};
        // The rays see neither ledges below the knee, nor props, nor players.
        const bool stuck = slow_steps_ >= (chasing ? 10 : 3);
        if (stuck) {
            slow_steps_ = 0;
        } else if (!self.grounded || way_is_open(scene, self, course_, caution)) {
            return;
        }
        if (daring && (stuck || self.state == State::run) && random_.chance(0.5F) &&
            way_is_open(scene, self, course_, {0.1F, caution.max_drop})) {
            press(!stuck && random_.chance(0.4F) ? Button::slide : Button::jump);
            steer_time_.start(scene, 0.6F);
            return;
        }
        const auto open = find_open_way(scene, self, course_, caution, random_);
        // With no good way, as on a platform or a pillar, any is better than none.
        course_ = open ? *open : wrapped(course_ + random_.between(100, 260));
        detour_steps_ = 5;
    }

    void handle_weapons(const Scene& scene, const Avatar& self, const Avatar* foe) {
        if (!arms_time_.due() || self.action != Action::none) {
            return;
        }
        // Longer than a round trip, so that the last press shows before the next is decided.
        arms_time_.start(scene, random_.between(0.5F, 0.9F));
        if ((foe != nullptr) != (self.target != 0)) {
            press(Button::lock);
        }
        if (self.weapon != wanted_weapon_) {
            press(button_of_weapon(wanted_weapon_ != 0 ? wanted_weapon_ : self.weapon));
        } else if (foe == nullptr ? random_.chance(0.2F)
                                  : self.weapon != 0 || length(foe->position - self.position) < 2) {
            press(Button::attack);
        }
    }

    void do_tricks(const Scene& scene, const Avatar& self, const Avatar* foe) {
        if (!trick_time_.due() || (self.state != State::walk && self.state != State::run)) {
            return;
        }
        trick_time_.start(scene, random_.between(0.8F, 3.0F));
        constexpr std::array tricks{Button::roll, Button::jump, Button::slide};
        const Button trick = tricks[random_.below(foe != nullptr ? 2 : 3)];
        if (way_is_open(scene, self, course_, before_a_trick)) {
            press(trick);
        } else {
            trick_time_.start(scene, 0.3F);
        }
    }

    /// The look turns at a person's pace, while the stick points along the course at once.
    Command command(const Scene& scene, const Avatar& self, const Avatar* foe) {
        const Vec3 aim = foe != nullptr ? foe->position - self.position : Vec3{};
        const float goal = foe != nullptr ? yaw_of(horizontal(aim)) : course_;
        const float most = look_turn_rate * scene.tick_seconds();
        look_ = wrapped(look_ + std::clamp(wrapped(goal - look_), -most, most));
        const float lob = self.weapon == 2 ? 12.0F : 0.0F;
        const SinCos stick = sin_cos(course_ - look_);
        if (activity_ != Activity::stroll) {
            press(Button::run);
        }
        return make_command(-stick.sin, stick.cos, look_,
                            (foe != nullptr ? pitch_of(aim) : 0) + lob, buttons_);
    }

    /// Any bot can catch a ledge by chance and must get off it, but only a mixed one seeks them.
    Command with_optional_moves(const Scene& scene, const Avatar& self, const Avatar* foe,
                                const Command& planned) {
        const bool is_single_minded = behavior_ == Behavior::wander || behavior_ == Behavior::fight;
        const Command revised = adventurer_.revise(scene, self, foe, planned);
        const bool holds_on = self.state == State::ledge_hang || self.state == State::ladder;
        return is_single_minded && !holds_on ? planned : revised;
    }

    void press(Button button) { buttons_ |= static_cast<std::uint8_t>(bit(button)); }

    Behavior behavior_;
    std::uint64_t seed_;
    Random random_{0};
    Adventurer adventurer_{Random{0}};
    PlayerId self_id_ = 0;
    PlayerId foe_id_ = 0;
    Activity activity_ = Activity::pause;
    float look_ = 0;
    float course_ = 0;  ///< The yaw of travel.
    float curve_ = 0;   ///< Degrees a second by which the course drifts.
    int slow_steps_ = 0;
    int detour_steps_ = 0;  ///< For which the way round an obstacle beats the way to the foe.
    std::uint8_t wanted_weapon_ = 0;
    std::uint8_t buttons_ = 0;
    Countdown activity_time_;
    Countdown steer_time_;
    Countdown watch_time_;
    Countdown arms_time_;
    Countdown trick_time_;
};

std::optional<Behavior> behavior_named(std::string_view name) {
    const auto* const found = std::ranges::find(behavior_names, name);
    if (found == behavior_names.end()) {
        return std::nullopt;
    }
    return static_cast<Behavior>(found - behavior_names.begin());
}

Bot::Bot(Behavior behavior, std::uint64_t seed) : mind_{std::make_unique<Mind>(behavior, seed)} {}
Bot::~Bot() = default;
Bot::Bot(Bot&&) noexcept = default;
Bot& Bot::operator=(Bot&&) noexcept = default;

Command Bot::think(const Scene& scene, const Avatar& self, std::span<const Avatar> everyone) {
    return mind_->think(scene, self, everyone);
}

Command Bot::think(const Scene& scene, const World& world, PlayerId self) {
    const Player* player = find_player(world, self);
    return player == nullptr ? Command{} : mind_->think<Player>(scene, *player, world.players);
}

}  // namespace footfall::bots
