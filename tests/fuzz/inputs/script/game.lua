local match = state.match { score = { "int", count = 2, default = 1 }, note = { "text", length = 9 } }
state.player { ready = { "int", visible = "owner" }, friend = "player" }
state.bot { goal = "vec3" }
local Flag = state.entity("flag", { team = "int" }, { radius = 1, shape = "flag", color = "#102030" })
local taken = event("taken", { by = "player" })
message("say", { to = "player" })
button "dash"
class("scout", { ["move.run_speed"] = 8, ["axe.damage"] = 3, ["surface.ice.speed"] = 2 })
weapon("axe", { kind = "melee", combo = "axe", range = 2 })
move("glide", { parent = "air", button = "dash", from = { "idle", "run" }, duration = 1, looks_like = "fall",
  update = function(p) p:steer(3) end })
function on.start() Flag.spawn { position = level.marker("home").position } end
function on.join(p) p.class = "scout" p:equip("axe") end
function on.message(p, _, fields) taken({ by = fields.to }, p) finish { score = match.score } end
function predicted.tick(p, input) if input.pressed.dash then p:launch(p.forward * 12) end end
function bots.think(p) p:attack(p:nearest_enemy()) end
