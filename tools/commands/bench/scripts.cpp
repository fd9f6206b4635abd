#include "tools/commands/bench/scripts.hpp"

#include "sim/math/random.hpp"
#include "tools/importer/load.hpp"

namespace footfall::bench {
namespace {

#include "ctf_files.inc"

constexpr std::string_view hook_for_every_player = R"(
state.player { stood_at = { "int", visible = "owner" } }
function predicted.tick(p, input)
  if p.grounded and not input.pressed.jump then p.stood_at = now() end
end)";

/// Everyone also presses the game's first button, its dash, about every 3 s.
void add_dashes(Workload& workload) {
    Random random{1};
    for (std::vector<Command>& commands : workload.commands) {
        for (Command& command : commands) {
            const bool dashes = random.chance(workload.scene.tick_seconds() / 3);
            command.pressed |= dashes ? 1U << first_script_button : 0;
        }
    }
}

Result<Workload> scripted(Workload workload, std::string source) {
    // The game has drawn the first weapon already, and its button would put it away.
    for (Command& command : workload.commands.front()) {
        command.pressed &= ~bit(Button::weapon1);
    }
    return with_script(workload.scene, {{"game.lua", std::move(source)}}).map([&](Scene&& scene) {
        workload.scene = std::move(scene);
        return std::move(workload);
    });
}

}  // namespace

Result<ScriptCost> measure_script(std::size_t ticks) {
    const Tuning tuning = default_tuning();
    const Result<Scene> scene =
        importer::import_level(std::string{ctf_level}, {"ctf.gltf"}, tuning)
            .and_then([&](importer::LoadedLevel&& loaded) {
                return make_scene(std::move(loaded.level), tuning, default_tick_rate, loaded.tree);
            });
    if (!scene) {
        return fail(scene.error());
    }
    Workload plain = make_workload(*scene, {64}, warm_up_ticks + ticks);
    add_dashes(plain);
    const Result<Workload> ctf = scripted(plain, std::string{ctf_script});
    const Result<Workload> busy =
        scripted(plain, std::string{ctf_script}.append(hook_for_every_player));
    if (!ctf || !busy) {
        return fail(ctf ? busy.error() : ctf.error());
    }
    const std::vector<Lap> laps =
        race({{{&plain, tick_contender}, {&*ctf, tick_contender}, {&*busy, tick_contender}}});
    return ScriptCost{plain.starts.size(), laps[0], laps[1], laps[2]};
}

}  // namespace footfall::bench
