-- A game's globals are those of the generated definitions, so the two cannot disagree.
std = "lua54"
max_line_length = 110
globals = { "on", "predicted", "bots" }
read_globals = {}
local defined = {}
for line in io.lines("examples/games/footfall.d.lua") do
  local name = line:match("^function ([%w_]+)%(") or line:match("^([%w_]+) = {}")
  defined[#defined + 1] = name
  if name ~= "on" and name ~= "predicted" and name ~= "bots" then read_globals[#read_globals + 1] = name end
end

-- The fuzzer's inputs break the rules on purpose.
exclude_files = { "tests/fuzz/inputs" }

-- That file defines them, as functions with no bodies.
files["examples/games/footfall.d.lua"] = {
  globals = defined,
  max_line_length = false,
  unused = false,
}
