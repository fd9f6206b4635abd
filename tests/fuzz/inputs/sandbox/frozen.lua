count, list = 0, { 1, 2 }
local word, n = ("a b"):gmatch("%a"), 0
nested(function() require("main") end, 3000)
function hook()
  nested(function() count = count + 1 end, 100)
  nested(function() n = n + 1 end, 100)
  nested(function() table.insert(list, {}) end, 100)
  nested(word, 100)
  nested(hook, 4000)
  return _G["x" .. n]
end
