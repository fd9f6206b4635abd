#include "tests/golden/verifier/script_hazards.hpp"

namespace footfall::script {
namespace {

constexpr std::string_view out_of_budget =
    "main.lua:1: the script ran past its budget of 200000 instructions";
constexpr std::string_view out_of_memory =
    "main.lua:1: the script used more than its 1024 KiB of memory";
constexpr std::string_view out_of_stack =
    "main.lua:1: stack overflow: the limits are 200 calls and 8000 values";
constexpr std::string_view too_deep =
    "main.lua:1: this is nested too deeply: the limit is 100 levels";
constexpr std::string_view frozen_table =
    "main.lua:1: this table cannot change once the script has loaded; declare it as state";

// clang-format off
constexpr Hazard all_hazards[] = {
    // Order.
    {"pairs", "local s = '' for k in pairs{a=1, b=2, cc=3, [1.5]=4, [true]=5, [1<<40]=6, [-7]=7, "
     "[thing(2)]=8, [thing(1)]=9, [('x'):rep(41)]=10} do s = s .. tostring(k) .. ',' end return s"},
    {"length with holes", "local t = {1, nil, 3, nil, 5, nil, nil, 8} t[8] = nil return #t"},
    {"length keeps no hint", "local a = #t local _ = t[15] return a == #t", "true",
     "local t = {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16} t[16], t[15], t[12], t[11] = nil"},
    {"table as key", "return {[{}] = 1}", "main.lua:1: a table cannot be the key of a table"},
    {"function as key", "return {[print] = 1}", "main.lua:1: a function cannot be the key of a table"},
    {"vector as key", "return {[vec3()] = 1}", "main.lua:1: a vec3 cannot be the key of a table"},
    {"looking up an address", "return all(({1, a=2})[{}], ({1, a=2})[print])", "nil nil"},
    {"handle as key", "local t = {[thing(1)] = 'a', [thing(2)] = 'b'} return t[thing(2)]", "b"},
    {"sort", "local t = {} for i = 1, 300 do t[i] = i * 7 % 300 end table.sort(t) "
     "for i = 1, 300 do assert(t[i] == i - 1) end return 'sorted'", "sorted"},
    {"sort with ties", "local t = {} for i = 1, 300 do t[i] = i end "
     "table.sort(t, function(a, b) return a % 3 < b % 3 end) return table.concat(t, ',', 95, 105)"},
    {"sort with no order", "table.sort({1,2,3,4,5}, function() return true end)",
     "main.lua:1: invalid order function for sorting"},

    // Arithmetic.
    {"powers", "local two = 2 return all(two^10, 10^-two, 9^0.5, (-two)^3, two^100 == 2^50 * 2^50, "
     "0^0, 0^-1, (-8)^(1/3))", "1024.0 0.01 3.0 -8.0 true 1.0 inf nan"},
    {"logarithms", "return all(math.log(8, 2), math.log(1000, 10), math.log(1), math.log(0), "
     "math.exp(0), math.exp(1), math.exp(1000), math.exp(-1000))",
     "3.0 3.0 0.0 -inf 1.0 2.718281828459 inf 0.0"},
    {"right angles", "return all(math.sin(math.pi / 2), math.cos(math.pi), math.deg(math.atan(1, 0)), "
     "math.deg(math.acos(-1)), math.asin(2), math.sin(1/0))", "1.0 -1.0 90.0 180.0 nan nan"},
    {"the last bit", "local s = 0 for i = 1, 300 do local x = i / 37 s = s + math.sin(x) + math.cos(x) "
     "+ math.atan(x, 2) + math.asin(1 / i) + math.exp(x) + math.log(x) + x^1.7 + x % 0.3 end "
     "return ('%a %a'):format(s, math.exp(-740))"},
    {"integers wrap", "return all(math.maxinteger + 1 == math.mininteger, math.mininteger // -1, "
     "-7 // 2, -7 % 3, 5.5 % -2, 1 << 64, math.tointeger(2^53), math.fmod(-7, 3))",
     "true -9223372036854775808 -4 2 -0.5 0 9007199254740992 -1"},
    {"no integer", "return 2^63 | 0", "main.lua:1: number has no integer representation"},

    // Text.
    {"numbers as text", "return all(0.1, 1e15, 1e100, -0.0, 1/3, 2^53, 5e-324, 1/0, 0/0, -(0/0))",
     "0.1 1e+15 1e+100 -0.0 0.33333333333333 9.007199254741e+15 4.9406564584125e-324 inf nan nan"},
    {"format", "return ('%5.2f|%-7.1f|%+07.2f|%.0f|%.0f|%E|%g|%05d|%x|%5s|%05f|%a|%q'):format(3.14159, "
     "2.25, 1.5, 0.5, 1.5, 1234.5, 1e-5, 42, -1, 'ab', 1/0, 1.5, 'a\\0')",
     " 3.14|2.2    |+001.50|0|2|1.234500E+03|1e-05|00042|ffffffffffffffff|   ab|  inf|0x1.8p+0|\"a\\0\""},
    {"the longest number", "return #('%99.99f'):format(-1.7976931348623157e308)", "410"},
    {"text as numbers", "return all(tonumber' 1.5e2 ', tonumber'.5', tonumber'5.', tonumber'1,5', "
     "tonumber'1e', tonumber'inf', tonumber'0x1.8p1', tonumber('z', 36), tonumber'1e99999999999', "
     "tonumber'0x1p99999999999', '10' + 1, tonumber(('1'):rep(201)))",
     "150.0 0.5 5.0 nil nil nil 3.0 35 inf inf 11 nil"},
    {"numerals round to even", "return ('%a %a %a'):format(9007199254740993.0, 9007199254740993.0001, "
     "2.4703282292062328e-324)", "0x1p+53 0x1.0000000000001p+53 0x1p-1074"},
    {"text is ordered by bytes", "return all('a' < 'B', 'Z' < 'a', 'a\\0b' < 'a\\0c', 'z' < '\\xe9')",
     "false true true true"},
    {"letters are ASCII", "return all(('a\\xe9'):upper() == 'A\\xe9', ('\\xe9'):find'%a', "
     "utf8.len'\\u{e9}t\\u{e9}')", "true nil 3"},
    {"positions past 32 bits", "return all(('abc'):sub((1<<32) + 1), ('abc'):find('a', (1<<32) + 1), "
     "utf8.len('abc', 1, -(1<<32) - 1))", " nil 0"},
    {"patterns", "local s = '' for k, v in ('a=1, b=2'):gmatch'(%w+)=(%w+)' do s = s .. v .. k end "
     "return all(s, ('f(a(b))c'):match'%b()', (' x '):match'^%s*(.-)%s*$', ('abc'):gsub('%w', '%0%0'))",
     "1a2b (a(b)) x aabbcc 3"},
    {"no addresses", "return all({}, print, all, thing(3), vec3(1, 0.5, -2))",
     "table function function thing 3 vec3(1, 0.5, -2)"},
    {"no %p", "return ('%p'):format({})", "main.lua:1: invalid conversion '%p' to 'format'"},

    // What is withheld.
    {"random", "return math.random()", "main.lua:1: 'math.random' is not available to scripts"},
    {"pcall", "return pcall(all)", "main.lua:1: 'pcall' is not available to scripts"},
    {"metatables", "return setmetatable({}, {})", "main.lua:1: 'setmetatable' is not available to scripts"},
    {"load by a made name", "return _G['lo' .. 'ad']", "main.lua:1: 'load' is not available to scripts"},
    {"dump", "return (''):dump()", "main.lua:1: 'string.dump' is not available to scripts"},
    {"close", "local x <close> = {}", "main.lua:1: variable 'x' got a non-closable value"},

    // Hidden state.
    {"new global", "score = 1",
     "main.lua:1: the global 'score' cannot change once the script has loaded; declare it as state"},
    {"old global", "score = score + 1",
     "main.lua:1: the global 'score' cannot change once the script has loaded; declare it as state", "score = 0"},
    {"upvalue", "count()", "main.lua:1: the local 'n' cannot change once the script has loaded; declare it as state",
     "local count = (function() local n = 0 return function() n = n + 1 end end)()"},
    {"field", "t.inner.x = nil",
     "main.lua:1: the field 'x' cannot change once the script has loaded; declare it as state",
     "local t = {inner = {x = 1}}"},
    {"library", "string.len = nil",
     "main.lua:1: the field 'len' cannot change once the script has loaded; declare it as state"},
    {"insert", "table.insert(t, 1)", frozen_table, "local t = {}"},
    {"sort in place", "table.sort(t)", frozen_table, "local t = {2, 1}"},
    {"move into", "table.move({1}, 1, 1, 1, t)", frozen_table, "local t = {2}"},
    {"gmatch", "return word()", "main.lua:1: this iterator of string.gmatch cannot change once the "
     "script has loaded; declare it as state", "local word = ('a b'):gmatch'%a'"},
    {"a call's own state", "local n, t = 0, {} local function add() n = n + 1 t['k' .. n] = n end "
     "for _ = 1, 2000 do add() end return all(n, t.k1500)", "2000 1500"},

    // Memory.
    {"doubling text", "local s = 'x' while true do s = s .. s end", out_of_memory},
    {"huge text", "return ('x'):rep(1 << 30)", out_of_memory},
    {"growing table", "local t = {} for i = 1, 1e9 do t[i] = i end", out_of_memory},
    {"tables", "while true do local _ = {} end", out_of_memory},
    {"closures", "while true do local a local _ = function() return a end end", out_of_memory},
    {"iterators", "while true do ('a'):gmatch'a' end", out_of_memory},
    {"the cost of loading", "return n", "", "local n nested(function() for i = 1, 1e9 do n = 'k' .. i end end, 200000)"},

    // Work.
    {"loop", "while true do end", out_of_budget},
    {"tail calls", "return hook()", out_of_budget},
    {"backtracking", "return ('a'):rep(40):find(('a*'):rep(20) .. 'b')", out_of_budget},
    {"plain search", "return s:find(s:sub(50000) .. 'b', 1, true)", out_of_budget, "local s = ('a'):rep(100000)"},
    {"repeating nothing", "return (''):rep(math.maxinteger)", out_of_budget},
    {"moving nothing", "table.move({}, 1, 1 << 60, 2)", out_of_budget},
    {"inserting in front", "local t = {} for i = 1, 1000 do table.insert(t, 1, i) end", out_of_budget},
    {"varargs", "local function f(...) for _ = 1, 1000 do select(-1, ...) end end f(table.unpack({}, 1, 2000))",
     out_of_budget},
    {"next over holes", "for _ = 1, 100 do next(t) end", out_of_budget,
     "local t = {} for i = 1, 8192 do t[i] = 1 end for i = 1, 8192 do t[i] = nil end"},
    {"colliding keys", "for _ = 1, 1000 do local _ = t[0] end", out_of_budget,
     "local t = {} for i = 1, 1000 do t[i * 1023] = 1 end"},
    {"comparing long texts", "for _ = 1, 1000 do local _ = a == b end", out_of_budget,
     "local a, b = ('a'):rep(100000), ('a'):rep(100000)"},
    {"ordering long texts", "for _ = 1, 1000 do local _ = a < a end", out_of_budget, "local a = ('a'):rep(100000)"},
    {"long division", "local x = 1e308 for _ = 1, 1000 do local _ = x % 1e-308 end", out_of_budget},

    // Depth.
    {"recursion", "return 1 + hook()", out_of_stack},
    {"too many values", "return table.unpack({}, 1, 8000)", "main.lua:1: too many results to unpack"},
    {"recursion through C", "local function f() return ('a'):gsub('a', f) end f()", too_deep},
    {"deep pattern", "return ('a'):rep(300):find(('a?'):rep(300))", "main.lua:1: pattern too complex"},

    // Errors.
    {"line", "local t\n\nreturn t.x", "main.lua:3: attempt to index a nil value (local 't')"},
    {"level", "local function f() error('bad', 2) end\nf()", "main.lua:2: bad"},
    {"assert", "assert(false, 'no')", "main.lua:1: no"},
    {"error of a table", "error{}", "main.lua:1: table"},
    {"syntax", "\nreturn 1 +* 2", "main.lua:2: unexpected symbol near '*'"},
    {"misspelt global", "if false then\npirnt() end", "main.lua:2: 'pirnt' is not defined; did you mean 'print'?"},
    {"misspelt function", "math.flor(1)", "main.lua:1: 'math.flor' is not defined; did you mean 'floor'?"},
    {"misspelt field", "thing(1).helth = 1",
     "main.lua:1: thing has no field 'helth' (declare it); did you mean 'health'?"},
    {"not finite", "thing(1).position = vec3(1, 0, 0) / 0",
     "main.lua:1: position must be finite, not vec3(inf, nan, nan)"},
    {"nested error", "return all(nested(function() error'inner' end, 1000))", "false inner"},
    {"nested budget", "return all(nested(function() while true do end end, 1000))",
     "false the script ran past its budget of 1000 instructions"},
    {"nesting gains no budget", "while true do nested(function() while true do end end, 1 << 40) end", out_of_budget},

    // Handles and vectors.
    {"equality", "return all(thing(1) == thing(1), thing(1) == thing(2), thing(1) == thing(1).scores, "
     "vec3(1, 2, 3) == vec3(1, 2, 3), vec3() == 0)", "true false false true false"},
    {"vectors", "local v = vec3(3, 0, 4) return all(-v + 2 * v - v / 2, v:length(), v:normalized().y, "
     "v:dot(v), vec3(1, 0, 0):cross(vec3(0, 1, 0)), v:lerp(vec3(), 0.25), v:distance(-v))",
     "vec3(1.5, 0, 2) 5.0 0.0 25.0 vec3(0, 0, 1) vec3(2.25, 0, 3) 10.0"},
    {"arrays", "local s, sum = thing(1).scores, 0 s[1], s[2], s[3] = 3, 1, 2 table.sort(s) "
     "for i, v in ipairs(s) do sum = sum + i * v end for i, v in pairs(s) do sum = sum + i * v end "
     "return all(#s, s[4], sum, table.concat(s, ','))", "3 nil 28 1,2,3"},
};
// clang-format on

}  // namespace

std::span<const Hazard> hazards() {
    return all_hazards;
}

std::string source_of(const Hazard& hazard) {
    return std::string{hazard.setup} + " function hook() " + std::string{hazard.body} + R"(
        end
        function all(...)
          local parts = table.pack(...)
          for i = 1, parts.n do parts[i] = tostring(parts[i]) end
          return table.concat(parts, " ")
        end)";
}

std::string hazard_transcript() {
    std::string lines;
    for (const Hazard& hazard : hazards()) {
        ToyHost host;
        const Result<> loaded = host.load(source_of(hazard));
        const ToyHost::Report report =
            loaded ? host.call("hook") : ToyHost::Report{loaded.error().message};
        lines += std::string{hazard.name} + " (" + std::to_string(report.instructions) +
                 "): " + report.text + "\n";
    }
    return lines;
}

}  // namespace footfall::script
