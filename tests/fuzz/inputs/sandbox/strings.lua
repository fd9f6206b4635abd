local TEXT = ("key=1.5e3, (a(b)) \u{e9}\0"):rep(20, ";")
function hook()
  local out = { TEXT:find("%b()", -30), TEXT:match("^(%w+)=([%d.e]+)()"), TEXT:byte(1, 3) }
  for k, v in TEXT:gmatch("%f[%a](%a+)=([^,]-),") do out[#out + 1] = k:upper() .. tonumber(v) end
  out[#out + 1] = TEXT:gsub("(%a)%1?", function(c) return c:rep(2) end, 9):sub(2, -9):reverse()
  out[#out + 1] = ("%-5s %q %+08.3f %99.99e %a %#x %c"):format("a", 0.1, 2, 1e308, 5e-324, 255, 65)
  for _, c in utf8.codes(utf8.char(72, 0x20AC)) do table.insert(out, 1, c) end
  return table.concat(out, "|") .. utf8.len(TEXT, 1, -1) .. utf8.offset(TEXT, 3)
end
