local HOLES <const> = { 1, nil, 3, nil, [1.5] = true, [1 << 40] = false, x = { y = 0x1p-3 } }
local function sum(a, ...) if a then return a + sum(...) end return 0 end
function hook()
  local t, n = table.pack(table.unpack(HOLES, 1, 4)), #HOLES
  local function add(v) n = n + 1; t[n], t["k" .. n] = v, {} end
  for i = 1, 40, 1.5 do add(i ^ 0.3 // 0.01 % 7 + math.sin(i) + math.log(i, 3)) end
  repeat
    if n & 1 == 0 then goto skip end
    table.move(t, 5, 20, 2)
    ::skip::
    n = n >> 1
  until n < 2
  local sorted = table.move(t, 5, 25, 1, {})
  table.sort(sorted, function(a, b) return a > b end)
  return sum(table.remove(sorted, 1), select(-2, 1, "2", math.fmod(7, -3)))
end
