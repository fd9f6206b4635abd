// Time, chance and the end of the match.

#include <array>

#include "sim/math/angle.hpp"
#include "sim/math/random.hpp"
#include "sim/script/arguments.hpp"
#include "sim/script/result.hpp"
#include "sim/script/tables.hpp"
#include "sim/script/tunings.hpp"

namespace footfall::script {
namespace {

/// Each player's predicted code has a stream of its own, so that its client, which runs no other,
/// counts the same calls. The hooks of `on` share one, and each thought has one.
std::uint64_t draw(Runtime& runtime) {
    const World& world = *runtime.world;
    const PlayerId stream = runtime.caller.self;
    const std::optional<std::size_t> index = runtime.draws.index_of(stream);
    const Row count = index ? runtime.draws[*index] : runtime.draws.put(stream, std::array{0U});
    const std::uint64_t seed =
        runtime.is_predicted() ? world.seed : Random{world.seed}.next() ^ world.game.secret_seed;
    runtime.vm.charge(10);
    // The seed goes in twice, or the mixing could be undone to find it from one result.
    return Random{seed ^ Random{seed, world.tick, std::uint64_t{++count[0]} << 32U | stream}.next()}
        .next();
}

}  // namespace

Value game_now(Runtime& runtime, Call& /*call*/) {
    return runtime.world->tick;
}

Value game_seconds(Runtime& runtime, Call& call) {
    constexpr int most = 1'000'000'000;
    to_float(runtime.vm, call[0], "the argument of seconds", -most, most);
    return runtime.ticks_in(call[0].number());
}

Value game_random(Runtime& runtime, Call& call) {
    if (call.size() == 0) {
        return static_cast<double>(draw(runtime) >> 11U) * 0x1p-53;
    }
    const std::int64_t least = call.size() > 1 ? call.integer(0) : 1;
    const std::int64_t most = call.integer(call.size() > 1 ? 1 : 0);
    if (least > most) {
        runtime.vm.raise("random has nothing to choose from " + std::to_string(least) + " to " +
                         std::to_string(most));
    }
    const std::uint64_t count =
        static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least) + 1;
    const std::uint64_t bits = draw(runtime);
    return static_cast<std::uint64_t>(least) + (count == 0 ? bits : bits % count);
}

Value game_heading(Runtime& runtime, Call& call) {
    const float yaw = to_angle(runtime.vm, call[0], "the yaw");
    const float pitch = call[1].is_nil() ? 0 : to_angle(runtime.vm, call[1], "the pitch");
    runtime.vm.charge(10);
    return runtime.vm.vec3(heading(yaw, pitch));
}

Value game_yaw_of(Runtime& runtime, Call& call) {
    runtime.vm.charge(10);
    return yaw_of(horizontal(call.vec3(0)));
}

Value game_tuning(Runtime& runtime, Call& call) {
    runtime.vm.charge(200);
    const Scene& scene = runtime.scene;
    const Tuning& tuning =
        call[1].is_nil() ? scene.tuning : scene.tuning_of(runtime.player(call, 1));
    if (const std::optional<float> value = value_named(call.text(0), tuning)) {
        return *value;
    }
    // The declared weapons are in the tuning only once the script has loaded.
    const bool loading = runtime.caller.realm == Realm::loading;
    return value_of(or_raise(runtime.vm, loading ? find_key(call.text(0), {})
                                                 : find_key(call.text(0), runtime.declared)),
                    tuning);
}

Value game_finish(Runtime& runtime, Call& call) {
    if (!runtime.world->game.result) {
        Table result = to_plain_table(runtime, call[0], "the result");
        if (const Result<> checked = check_result(result); !checked) {
            runtime.vm.raise(checked.error().message);
        }
        runtime.world->game.result = std::move(result);
    }
    return {};
}

Value game_finished(Runtime& runtime, Call& /*call*/) {
    return runtime.world->game.result.has_value();
}

}  // namespace footfall::script
