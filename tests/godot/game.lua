-- A game for session_check.gd.

local match = state.match { count = "int", pair = { "number", count = 2 }, place = "vec3" }
state.player { title = { "text", length = 16 } }
local Orb = state.entity("orb", { charge = "int" }, { shape = "sphere" })
local counted = event("counted", { total = "int", by = "player" })
message("add", { amount = "int", place = "vec3" })
message("clear", {})
message("stop", {})
button "wave"

function on.start(params)
  match.count, match.pair = params.count, params.pair
end

function on.join(p, params)
  p.title = params.title or "guest"
end

function on.press(p, name)
  if name == "wave" then p.title = name end
end

function on.message(p, name, fields)
  if name == "add" then
    match.count, match.place = match.count + fields.amount, fields.place
    Orb.spawn { charge = fields.amount, position = fields.place }
    counted { total = match.count, by = p }
  elseif name == "clear" then
    for orb in Orb.all() do orb:remove() end
  else
    finish { count = match.count, items = { 1, "two", { three = true } } }
  end
end
