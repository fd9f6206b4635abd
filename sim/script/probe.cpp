#include "sim/script/probe.hpp"

#include <cassert>

#include "sim/math/random.hpp"
#include "sim/state/fields.hpp"
#include "sim/tick/simulator.hpp"

namespace footfall::script {
namespace {

constexpr std::string_view probe_source = R"(
local match = state.match { order = "text", sum = "number" }
state.player { luck = "int" }
local Mark = state.entity("mark", { by = "player" }, { radius = 2 })
local marked = event("marked", { at = "vec3" })
class("light", { ["move.walk_speed"] = 3 })
move("hop", { parent = "air", button = "roll", gravity = 0.5, duration = 0.3,
  enter = function(p) p:jump(0.5) end, update = function(p) p:steer(4 + random()) end })
function on.join(p) p.class = "light" end
function predicted.press(p) p.luck = random(1000) p:launch(heading(p.luck) * 3) end
function on.land(p) marked { at = Mark.spawn { position = p.position, by = p }.position } end
function Mark.touch(mark, p) p:hurt(1) mark:remove() end
function on.tick()
  local keys = {}
  for key in pairs { a = 1, bb = 2, [2.5] = 3, [now()] = 4 } do keys[#keys + 1] = tostring(key) end
  match.sum = match.sum + math.sin(now()) * random() ^ 1.5
  match.order = string.format("%s %.9g", table.concat(keys), match.sum)
end)";

}  // namespace

std::uint64_t probe_hash(std::uint32_t rules_version) {
    Level level;
    add_quad(level.mesh, {-50, 0, -50}, {-50, 0, 50}, {50, 0, 50}, {50, 0, -50});
    const Scene bare =
        make_scene(level, default_tuning(Rules{rules_version}), min_tick_rate).value();
    Simulator simulator{with_script(bare, {{"probe.lua", std::string{probe_source}}}).value()};
    World world = make_world(simulator.scene(), 1, 2);
    std::uint64_t hash = 0;
    for (std::uint32_t tick = 0; tick < 2 * min_tick_rate; ++tick) {
        TickInput input{
            .commands = {{.forward = 10000, .pressed = tick == 3 ? bit(Button::roll) : 0}}};
        if (tick == 0) {
            input.joins.push_back({1});
        }
        simulator.step(world, input);
        assert(simulator.script_output().failure_count == 0);
        const auto instructions =
            static_cast<std::uint64_t>(simulator.script_output().instructions);
        hash = Random{hash, hash_world(world), instructions}.next();
    }
    return hash;
}

}  // namespace footfall::script
