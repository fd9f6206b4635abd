// A match under any tuning that is allowed, and saved worlds with any words changed, which a hash
// keeps from the recording's fuzzer. An input is a series of steps: an action, an index and a
// value.

#include <cassert>

#include "proto/transport/wire.hpp"
#include "sim/state/fields.hpp"
#include "sim/tick/simulator.hpp"
#include "tests/network/direct.hpp"
#include "tests/network/test_network.hpp"

namespace footfall {
namespace {

enum class Action : std::uint8_t { play, change_word, tune, set_tick_rate };

struct Step {
    Action action;
    std::uint16_t index;
    std::uint32_t value;
};

std::vector<Step> read_steps(transport::Bytes bytes) {
    std::vector<Step> steps;
    for (transport::WireReader in{bytes}; steps.size() < 48 && in.rest().size() >= 7;) {
        steps.push_back({static_cast<Action>(in.number<std::uint8_t>() % 4),
                         in.number<std::uint16_t>(), in.number<std::uint32_t>()});
    }
    return steps;
}

Result<Scene> scene_after(const std::vector<Step>& steps) {
    static const Scene room = test::scene_of(test::brawl_room());
    Tuning tuning = default_tuning();
    std::uint32_t tick_rate = default_tick_rate;
    for (const Step& step : steps) {
        if (step.action == Action::set_tick_rate) {
            tick_rate = step.index % 256;
        } else if (step.action == Action::tune) {
            const TuningKey& key = tuning_keys()[step.index % tuning_keys().size()];
            // Half of all values are an end of the range.
            const double share = std::clamp((step.value % 256) / 128.0 - 0.5, 0.0, 1.0);
            if (const auto set = set_value(key, tuning, std::lerp(key.min, key.max, share)); !set) {
                return fail(set.error());
            }
        }
    }
    return retuned(room, tuning, tick_rate);
}

Command command_of(std::uint32_t value) {
    const auto share = [&](int byte) {
        return static_cast<float>(static_cast<std::int8_t>(value >> (8 * byte))) / 127;
    };
    return make_command(0, share(1), 180 * share(2), 90 * share(3),
                        static_cast<std::uint8_t>(value));
}

Result<World> reloaded(const World& world, const Scene& scene, const Step* change) {
    std::vector<std::uint32_t> words;
    save_world(world, words);
    if (change != nullptr) {
        words[change->index % words.size()] = change->value;
    }
    return load_world(words).and_then([&](World&& loaded) {
        return check_world(loaded, scene).map([&] { return std::move(loaded); });
    });
}

void play(const Scene& scene, const std::vector<Step>& steps) {
    Simulator simulator{scene};
    World world = make_world(scene, 1);
    TickInput input{.joins = {{.id = 1}, {.id = 2}, {.id = 3}}, .commands = {{}, {}, {}}};
    simulator.step(world, input);
    input.joins.clear();
    bool changed = false;
    for (const Step& step : steps) {
        if (step.action == Action::change_word) {
            const Result<World> loaded = reloaded(world, scene, &step);
            if (loaded && check_input(input, *loaded)) {
                world = *loaded;
                changed = true;
            }
        } else if (step.action == Action::play) {
            input.commands[step.index % 3] = command_of(step.value);
            for (int tick = 0; tick <= step.index / 3 % 8; ++tick) {
                simulator.step(world, input);
            }
        }
    }
    // What ticks alone have made can be saved and loaded, and caches change no result.
    assert(changed || reloaded(world, scene, nullptr));
    World twin = world;
    simulator.step(world, input);
    Simulator{scene}.step(twin, input);
    assert(hash_world(world) == hash_world(twin));
}

}  // namespace
}  // namespace footfall

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto steps = footfall::read_steps({data, size});
    if (const auto scene = footfall::scene_after(steps)) {
        footfall::play(*scene, steps);
    }
    return 0;
}
