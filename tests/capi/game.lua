-- A game with one of everything that an engine can read, for the C API's and the bindings' tests.

local match = state.match { score = { "int", count = 2 }, title = "text", goal = "vec3" }
state.player { stamina = { "number", default = 100, visible = "owner" }, ready = "bool" }
local Flag = state.entity("flag", { carrier = "player" },
  { radius = 0.5, shape = "flag", color = "#ff8000", size = 2 })
local said = event("said", { by = "player", text = "text" })
message("chat", { text = "text" })
message("aim", { goal = "vec3", score = { "int", count = 2 }, last = "bool" })
button "dash"
button "hover"
class("scout", {})
weapon("rifle", { kind = "hitscan" })
move("hover", {
  button = "hover",
  looks_like = "crouch",
  update = function(_, input) return not input.held.hover and "stand" or nil end,
})

function on.start(params)
  match.title = params.title or ""
  Flag.spawn { yaw = 90 }
end

function on.join(p, params) p.ready = params.ready or false end

function on.tick()
  for flag in Flag.all() do
    flag.position, flag.carrier = vec3((now() + 1) / 10, 1, 2), players.get(1)
  end
end

function on.message(p, name, fields)
  if name == "chat" then
    said { by = p, text = fields.text }
    return
  end
  match.goal, match.score = fields.goal, fields.score
  print(fields.goal.x)
  if fields.last then finish { score = fields.score, winner = { name = "Zoë" } } end
end

function predicted.press(p, name)
  if name == "dash" then p.stamina = p.stamina - 25 end
end
