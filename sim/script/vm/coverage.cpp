// Which lines have run. While Lua's hook mask is not zero, the interpreter takes a slower path
// before each instruction, where cmake/LuaChanges.cmake has it set that instruction's flag.

#include <algorithm>

#include "sim/script/vm/sandbox.hpp"

// After lua.h.
#include "lopcodes.h"

namespace footfall::script {
namespace {

/// None of Lua's own bits, so that it calls no hook.
constexpr int tracing_mask = 1 << 7;

/// The others run as part of the instruction before them, or are put on a line with only `end`.
bool stands_for_its_line(OpCode code) {
    constexpr std::array others{OP_JMP,    OP_EXTRAARG, OP_VARARGPREP, OP_CLOSE,   OP_MMBIN,
                                OP_MMBINI, OP_MMBINK,   OP_TFORCALL,   OP_TFORLOOP};
    return std::ranges::find(others, code) == others.end();
}

}  // namespace

void trace(Sandbox& box, Proto& function) {
    box.state->hookmask = tracing_mask;
    auto& flags = box.traced.emplace_back(&function, function.sizecode).second;
    function.gclist = reinterpret_cast<GCObject*>(flags.data());
    for (Proto* inner : std::span{function.p, static_cast<std::size_t>(function.sizep)}) {
        trace(box, *inner);
    }
}

void report_lines(const Sandbox& box) {
    for (const auto& [function, flags] : box.traced) {
        // The last is a return that Lua adds, whether or not anything can reach it.
        for (int at = 0; at + 1 < function->sizecode; ++at) {
            if (stands_for_its_line(GET_OPCODE(function->code[at]))) {
                box.options.on_line(view(function->source), luaG_getfuncline(function, at),
                                    flags[at] != 0);
            }
        }
    }
}

}  // namespace footfall::script
