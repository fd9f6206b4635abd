local STEP = vec3(1, 2, 3)
function hook()
  local seen = {}
  for t in things(3) do
    t.health = t:heal(t.id) - 1
    t.position = (t.position + STEP * 2):normalized():cross(-STEP / 3):lerp(STEP, 0.5)
    for i, v in pairs(t.scores) do t.scores[i] = v + #t.scores end
    table.sort(t.scores)
    seen[t] = tostring(t.position) .. tostring(t)
  end
  print(next(seen))
  return nested(function() error(seen[thing(1)], 2) end, 5000)
end
