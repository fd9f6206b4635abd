// Compiling and running a script's files, from text alone.

#include "sim/script/vm/sandbox.hpp"

// After lua.h.
#include "lopcodes.h"
#include "lparser.h"

namespace footfall::script {
namespace {

/// Goes to the parser directly, so that nothing could ever take the file for bytecode.
Value compile(Sandbox& box, const SourceFile& file) {
    lua_State* state = box.state;
    std::string_view text = file.text;
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.remove_prefix(3);
    }
    const lua_Reader read_all = [](lua_State*, void* context, std::size_t* size) {
        const std::string_view rest = std::exchange(*static_cast<std::string_view*>(context), {});
        *size = rest.size();
        return rest.data();
    };
    ZIO input;
    luaZ_init(state, &input, read_all, &text);
    Mbuffer token{};
    Dyndata scopes{};

    const char* name = box.vm.text(file.name).text().data();
    luaD_checkstack(state, LUA_MINSTACK);
    box.compiled_file = name;
    LClosure* chunk = luaY_parser(state, &input, &token, &scopes, name, zgetc(&input));
    sandbox::meter(state).compiled_line = nullptr;
    luaZ_freebuffer(state, &token);
    luaM_freearray(state, scopes.actvar.arr, scopes.actvar.size);
    luaM_freearray(state, scopes.gt.arr, scopes.gt.size);
    luaM_freearray(state, scopes.label.arr, scopes.label.size);
    box.compiled_file = {};

    luaF_initupvals(state, chunk);
    store(chunk->upvals[0]->v.p, box.vm.globals());
    box.chunks.push_back(chunk->p);
    if (box.options.on_line) {
        trace(box, *chunk->p);
    }
    return pop(state);
}

/// `modules` holds itself for a file that has begun and not ended.
Value run_file(Sandbox& box, std::string_view name) {
    Vm& vm = box.vm;
    if (const Value known = vm.get(box.modules, name); !known.is_nil()) {
        if (known.is_table() && to_lua(known).value_.gc == to_lua(box.modules).value_.gc) {
            vm.raise(in_quotes(name) + " is required in a circle");
        }
        return known;
    }
    if (sandbox::meter(box.state).frozen != 0) {
        vm.raise(in_quotes(name) + " must first be required while the script loads");
    }
    const auto file = std::ranges::find(box.files, name, &SourceFile::name);
    if (file == box.files.end()) {
        std::vector<std::string_view> names(box.files.size());
        std::ranges::transform(box.files, names.begin(), &SourceFile::name);
        box.missing_file = name;
        vm.raise("there is no file " + in_quotes(name) + suggestion(name, names));
    }
    vm.set(box.modules, name, box.modules);
    const Value returned = vm.call(compile(box, *file));
    const Value result = returned.is_nil() ? Value{true} : returned;
    vm.set(box.modules, name, result);
    return result;
}

/// "modes.ctf", "modes/ctf" and "modes/ctf.lua" are one file.
Value require(Sandbox& box, Call& call) {
    std::string_view module = call.text(0);
    if (module.ends_with(".lua")) {
        module.remove_suffix(4);
    }
    auto* name = static_cast<char*>(allocate(box, module.size() + 4, module.size() + 4));
    std::ranges::copy(std::string_view{".lua"},
                      std::ranges::replace_copy(module, name, '.', '/').out);
    return run_file(box, {name, module.size() + 4});
}

/// Finds a misspelt global at load, though the function that has it might not run for an hour.
/// `environment` says which of the function's upvalues is the table of globals.
void check_globals(Sandbox& box, const Proto& function, int environment) {
    for (int at = 0; at < function.sizecode; ++at) {
        const Instruction instruction = function.code[at];
        if (GET_OPCODE(instruction) != OP_GETTABUP || GETARG_B(instruction) != environment) {
            continue;
        }
        const Value name = from_lua(&function.k[GETARG_C(instruction)]);
        if (box.vm.get(box.vm.globals(), name).is_nil()) {
            raise_at(box, {std::string{view(function.source)}, luaG_getfuncline(&function, at)},
                     unknown_name(box, box.vm.globals(), name.text()));
        }
    }
    for (const Proto* inner : std::span{function.p, static_cast<std::size_t>(function.sizep)}) {
        for (int i = 0; i < inner->sizeupvalues; ++i) {
            if (inner->upvalues[i].instack == 0 && inner->upvalues[i].idx == environment) {
                check_globals(box, *inner, i);
            }
        }
    }
}

Result<> check_size(std::span<const SourceFile> files) {
    if (files.size() > limits::files) {
        return fail("the script has " + std::to_string(files.size()) + " files; the limit is " +
                    std::to_string(limits::files));
    }
    std::size_t bytes = 0;
    for (const SourceFile& file : files) {
        bytes += file.text.size();
        if (file.name.empty() || file.name.find('\0') != std::string_view::npos) {
            return fail("a file of the script has no name, or a zero byte in its name");
        }
        if (bytes > limits::source_bytes) {
            return fail(std::string{file.name} +
                        ": with this file the script is over its limit of " +
                        std::to_string(limits::source_bytes / 1024) + " KiB");
        }
    }
    return {};
}

}  // namespace

void open_require(Sandbox& box) {
    box.modules = box.vm.table();
    box.vm.set(box.vm.globals(), "require",
               box.vm.function("require", [&box](Call& call) { return require(box, call); }));
}

const std::string& Vm::missing_file() const {
    return sandbox_->missing_file;
}

Result<> Vm::load(std::span<const SourceFile> files, std::string_view entry, std::int64_t budget) {
    Sandbox& box = *sandbox_;
    assert(box.runs == 0 && box.chunks.empty());
    if (Result<> size = check_size(files); !size) {
        return size;
    }
    box.files = files;
    box.loading = true;
    const Outcome outcome = run(budget, [&] {
        run_file(box, entry);
        for (const Proto* chunk : box.chunks) {
            check_globals(box, *chunk, 0);
        }
    });
    box.loading = false;
    box.files = {};
    return outcome.ok ? Result<>{} : fail(to_string(box.error));
}

}  // namespace footfall::script
