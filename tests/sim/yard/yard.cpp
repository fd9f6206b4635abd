#include "tests/sim/yard/yard.hpp"

#include <limits>
#include <stdexcept>

#include "sim/rules/combat/targets.hpp"

namespace footfall::test {
namespace {

template <class T>
T expect(Result<T> result) {
    if (!result) {
        throw std::runtime_error{result.error().message};
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

Tuning with_values(Tuning tuning, const TuningValues& values) {
    for (const auto& [name, value] : values) {
        expect(set_named(name, tuning, value));
    }
    return tuning;
}

Scene scene_for(Level level, const YardOptions& options) {
    Tuning tuning = default_tuning(options.rules);
    expect(apply_preset(options.preset, tuning));
    tuning = with_values(tuning, options.keys);
    Scene scene = expect(make_scene(std::move(level), tuning, options.rate));
    for (const TuningValues& values : options.classes) {
        scene.classes.push_back(at_tick_rate(with_values(tuning, values), options.rate));
    }
    return scene;
}

}  // namespace

const Player* Actor::operator->() const {
    return find_player(yard_->world_, id_);
}

Player& Actor::edit() {
    return *find_player(yard_->world_, id_);
}

Command& Actor::command() {
    return yard_->input_.commands.at(operator->() - yard_->world_.players.data());
}

Actor& Actor::move(float right, float forward) {
    const Command made = make_command(right, forward, 0, 0);
    command().right = made.right;
    command().forward = made.forward;
    return *this;
}

Actor& Actor::look(float yaw, float pitch) {
    const Command made = make_command(0, 0, yaw, pitch);
    command().yaw = made.yaw;
    command().pitch = made.pitch;
    return *this;
}

Actor& Actor::run(bool held) {
    return hold(Button::run, held);
}

Actor& Actor::hold(Button button, bool held) {
    command().held = held ? command().held | bit(button) : command().held & ~bit(button);
    return *this;
}

Actor& Actor::rewind(std::uint32_t ticks) {
    command().rewind = static_cast<std::uint8_t>(ticks);
    return *this;
}

Actor& Actor::prime(Button button) {
    command().pressed |= bit(button);
    return *this;
}

Actor& Actor::press(Button button) {
    prime(button);
    yard_->tick();
    return *this;
}

Actor& Actor::wait(Seconds time) {
    yard_->play(time);
    return *this;
}

Actor& Actor::equip(Button weapon) {
    press(weapon);
    yard_->time_until([&] { return (*this)->action == Action::none; });
    return *this;
}

Yard::Yard(const Mesh& mesh, const YardOptions& options) : Yard{Level{.mesh = mesh}, options} {}

Yard::Yard(Level level, const YardOptions& options)
    : simulator_{scene_for(std::move(level), options)}, world_{make_world(scene(), options.seed)} {}

Actor Yard::spawn(std::optional<Vec3> position, float yaw) {
    const PlayerId id = world_.next_player_id;
    input_.joins.push_back({id, position, position ? std::optional{yaw} : std::nullopt});
    input_.commands.push_back(make_command(0, 0, yaw, 0));
    tick();
    return {*this, id};
}

void Yard::remove(const Actor& actor) {
    input_.leaves.push_back(actor.id());
    input_.commands.erase(input_.commands.begin() + (&*actor - world_.players.data()));
    tick();
}

void Yard::tick() {
    simulator_.step(world_, input_);
    events_.insert(events_.end(), world_.events.begin(), world_.events.end());
    input_.joins.clear();
    input_.leaves.clear();
    for (Command& command : input_.commands) {
        command.pressed = 0;
    }
}

void Yard::end_tick_again(const std::function<void()>& deed) {
    const auto old_events = std::ssize(world_.events);
    --world_.tick;
    deed();
    settle(simulator_.scratch(), world_);
    extend_trails(simulator_.scratch(), world_);
    ++world_.tick;
    events_.insert(events_.end(), world_.events.begin() + old_events, world_.events.end());
}

void Yard::play(Seconds time, const std::function<void()>& watch) {
    for (long left = std::lround(time.count() / dt()); left > 0; --left) {
        tick();
        if (watch) {
            watch();
        }
    }
}

double Yard::time_until(const std::function<bool()>& done) {
    for (std::uint32_t ticks = 0; ticks <= 60 * scene().tick_rate; ++ticks) {
        if (done()) {
            return ticks * dt();
        }
        tick();
    }
    return std::numeric_limits<double>::infinity();
}

std::vector<Event> Yard::events(EventType type) const {
    std::vector<Event> found;
    std::ranges::copy_if(events_, std::back_inserter(found),
                         [&](const Event& event) { return event.type == type; });
    return found;
}

bool Yard::about(double seconds, double expected) const {
    return std::fabs(seconds - expected) <= std::max(0.02 * expected, dt()) + 1e-9;
}

}  // namespace footfall::test
