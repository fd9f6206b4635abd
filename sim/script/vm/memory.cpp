// The heap and the arena, and on them what Lua's lmem.c and lgc.c would provide. Nothing is ever
// collected.

#include "sim/script/vm/memory.hpp"

#include "sim/script/vm/sandbox.hpp"

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(first, size)
#define ASAN_UNPOISON_MEMORY_REGION(first, size)
#endif

namespace footfall::script {
namespace {

// AddressSanitizer sees an overflow only if a poisoned gap follows each block.
#ifdef FOOTFALL_SANITIZED
constexpr std::size_t gap = 16;
#else
constexpr std::size_t gap = 0;
#endif
constexpr std::size_t least_cost = 16;
constexpr std::size_t arena_bytes = limits::call_memory / least_cost * (least_cost + gap);

/// So many bytes of new memory cost one instruction.
constexpr std::int64_t bytes_per_instruction = 16;

constexpr std::size_t aligned(std::size_t size) {
    return (size + 7) / 8 * 8;
}

// A table's parts are charged by their size, which is the same everywhere.
static_assert(sizeof(TValue) == 16 && sizeof(Node) == 24);

std::size_t object_cost(int tag, std::size_t size) {
    switch (tag) {
        case LUA_VSHRSTR:
        case LUA_VLNGSTR:
            return 24 + size - offsetof(TString, contents);
        case LUA_VLCL:
            return 32 + (size - offsetof(LClosure, upvals)) / sizeof(void*) * 8;
        case LUA_VCCL:
            return 32 + size - offsetof(CClosure, upvalue);
        case LUA_VTABLE:
            return 56;
        case LUA_VUPVAL:
            return 40;
        case LUA_VPROTO:
            return 128;
        default:  // The state of string.gmatch, which is the only userdata.
            return 640;
    }
}

/// The compiler's own arrays differ by platform, and the limit on source bounds them.
bool is_counted(const Sandbox& box) {
    return box.runs > 0 && box.compiled_file.empty();
}

bool in_arena(const Sandbox& box) {
    return sandbox::meter(box.state).frozen != 0;
}

[[noreturn]] void refuse_memory(Sandbox& box) {
    const std::int64_t limit = in_arena(box) ? limits::call_memory : limits::load_memory;
    box.vm.raise("the script used more than its " + std::to_string(limit / 1024) +
                 " KiB of memory");
}

}  // namespace

Heap::~Heap() {
    while (ring_.next != &ring_) {
        free(ring_.next + 1, 0);
    }
}

void* Heap::allocate(std::size_t size) {
    Link* link = new (::operator new(sizeof(Link) + size)) Link{&ring_, ring_.next};
    ring_.next = link->next->previous = link;
    bytes_ += size;
    return link + 1;
}

void Heap::free(void* block, std::size_t size) {
    Link* link = static_cast<Link*>(block) - 1;
    link->previous->next = link->next;
    link->next->previous = link->previous;
    bytes_ -= size;
    ::operator delete(link);
}

Arena::Arena() : bytes_{new std::byte[arena_bytes]} {
    ASAN_POISON_MEMORY_REGION(bytes_.get(), arena_bytes);
}

void* Arena::allocate(std::size_t size) {
    std::byte* block = bytes_.get() + used_;
    used_ += aligned(size) + gap;
    assert(used_ <= arena_bytes);
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return block;
}

void Arena::clear() {
    ASAN_POISON_MEMORY_REGION(bytes_.get(), used_);
    used_ = 0;
}

void* allocate(Sandbox& box, std::size_t size, std::size_t cost) {
    if (!is_counted(box)) {
        return box.heap.allocate(size);
    }
    assert(size <= cost);
    if (cost > static_cast<std::size_t>(box.memory_left)) {
        refuse_memory(box);
    }
    const auto charged = static_cast<std::int64_t>(std::max(aligned(cost), least_cost));
    if (charged > box.memory_left) {
        refuse_memory(box);
    }
    box.memory_left -= charged;
    sandbox::debit(box.state, charged / bytes_per_instruction);
    return in_arena(box) ? box.arena.allocate(size) : box.heap.allocate(size);
}

void clear_arena(Sandbox& box) {
    // Each is at the head of its chain by its turn, since the table does not grow in a run.
    for (TString* text = box.arena_texts; text != nullptr;
         text = reinterpret_cast<TString*>(text->next)) {
        luaS_remove(box.state, text);
    }
    box.arena_texts = nullptr;
    box.arena.clear();
}

CallInfo* sandbox::new_frame(lua_State* state) {
    if (state->nci == limits::call_depth) {
        refuse_stack(state);
    }
    return &sandbox_of(state).stacks->frames[state->nci];
}

/// It holds pointers, so it is not counted. The strings in it are.
void sandbox::grow_string_table(lua_State* state) {
    Sandbox& box = sandbox_of(state);
    const int runs = std::exchange(box.runs, 0);
    luaS_resize(state, G(state)->strt.size * 2);
    box.runs = runs;
}

char* sandbox::grow_buffer(lua_State* state, const char* old, std::size_t used, std::size_t size) {
    return static_cast<char*>(std::memcpy(allocate(sandbox_of(state), size, size), old, used));
}

}  // namespace footfall::script

// Lua's names, and so outside any namespace.

void* luaM_malloc_(lua_State* state, std::size_t size, int /*tag*/) {
    using namespace footfall::script;
    return size == 0 ? nullptr : allocate(sandbox_of(state), size, size);
}

void luaM_free_(lua_State* state, void* block, std::size_t size) {
    using namespace footfall::script;
    if (block != nullptr && sandbox::meter(state).frozen == 0) {
        sandbox_of(state).heap.free(block, size);
    }
}

void* luaM_realloc_(lua_State* state, void* block, std::size_t old_size, std::size_t size) {
    using namespace footfall::script;
    // A table has just gone through its array, to choose the new size.
    if (is_counted(sandbox_of(state))) {
        sandbox::debit(state, static_cast<std::int64_t>(old_size) / bytes_per_instruction);
    }
    if (size == old_size) {
        return block;
    }
    void* moved = luaM_malloc_(state, size, 0);
    if (moved != nullptr && block != nullptr) {
        std::memcpy(moved, block, std::min(old_size, size));
    }
    luaM_free_(state, block, old_size);
    return moved;
}

void* luaM_saferealloc_(lua_State* state, void* block, std::size_t old_size, std::size_t size) {
    return luaM_realloc_(state, block, old_size, size);
}

void* luaM_shrinkvector_(lua_State* state, void* block, int* count, int new_count, int item_size) {
    const auto bytes = [&](int items) { return static_cast<std::size_t>(items) * item_size; };
    void* moved = luaM_realloc_(state, block, bytes(*count), bytes(new_count));
    *count = new_count;
    return moved;
}

void* luaM_growaux_(lua_State* state, void* block, int used, int* count, int item_size, int limit,
                    const char* what) {
    if (used < *count) {
        return block;
    }
    if (used >= limit) {
        luaG_runerror(state, "too many %s (limit is %d)", what, limit);
    }
    return luaM_shrinkvector_(state, block, count, std::clamp(*count * 2, 4, limit), item_size);
}

void luaM_toobig(lua_State* state) {
    footfall::script::refuse_memory(footfall::script::sandbox_of(state));
}

GCObject* luaC_newobj(lua_State* state, int tag, std::size_t size) {
    using namespace footfall::script;
    Sandbox& box = sandbox_of(state);
    auto* object = static_cast<GCObject*>(allocate(box, size, object_cost(tag, size)));
    const bool lasting = sandbox::meter(state).frozen == 0;
    object->tt = static_cast<lu_byte>(tag);
    object->marked = lasting ? sandbox::lasting_mark : 0;
    if (tag != LUA_VSHRSTR) {
        object->next = reinterpret_cast<GCObject*>(state);
    } else if (lasting) {
        object->next = nullptr;  // Until it names a member of a handle.
    } else {
        object->next = reinterpret_cast<GCObject*>(box.arena_texts);
        box.arena_texts = reinterpret_cast<TString*>(object);
    }
    return object;
}

GCObject* luaC_newobjdt(lua_State* state, int /*tag*/, std::size_t /*size*/, std::size_t /*at*/) {
    luaG_runerror(state, "there are no coroutines");
}

void luaC_fix(lua_State* /*state*/, GCObject* /*object*/) {}
void luaC_freeallobjects(lua_State* /*state*/) {}
void luaC_step(lua_State* /*state*/) {}
void luaC_fullgc(lua_State* /*state*/, int /*emergency*/) {}
void luaC_changemode(lua_State* /*state*/, int /*mode*/) {}
void luaC_barrier_(lua_State* /*state*/, GCObject* /*owner*/, GCObject* /*value*/) {}
void luaC_barrierback_(lua_State* /*state*/, GCObject* /*owner*/) {}
void luaC_checkfinalizer(lua_State* /*state*/, GCObject* /*object*/, Table* /*metatable*/) {}
