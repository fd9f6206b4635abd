#pragma once

// api.inc as C++: a table of its entries, and the declaration of each function that it calls.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/script/vm/vm.hpp"

namespace footfall::script {

struct Runtime;

/// What kind of code is running, which decides what it may do.
enum class Realm : std::uint8_t { loading = 1, server = 2, predicted = 4, move = 8, think = 16 };

enum class Realms : std::uint8_t {
    nowhere = 0,
    at_load = 1,
    on_server = 2,
    in_moves = 8,
    in_think = 16,
    outside_moves = 2 | 4,
    in_tick = 2 | 4 | 8,
    unpredicted = 2 | 16,
    in_hooks = 2 | 4 | 8 | 16,
    anywhere = 1 | 2 | 4 | 8 | 16,
};

constexpr bool includes(Realms realms, Realm realm) {
    return (static_cast<unsigned>(realms) & static_cast<unsigned>(realm)) != 0;
}

enum class Owner : std::uint8_t {
#define OWNER(owner, ...) owner,
#include "sim/script/api.inc"
};

enum class OwnerForm : std::uint8_t { library, globals, hooks, type, table };

struct OwnerEntry {
    Owner owner;
    OwnerForm form;
    std::string_view name;
    std::string_view sentence;
};

enum class BindingKind : std::uint8_t { function, method, field, hook };

struct Binding {
    Owner owner;
    BindingKind kind;
    std::string_view name;
    std::string_view parameters;
    std::string_view type;  ///< Of a field, or of a result.
    std::string_view sentence;
    Realms where = Realms::anywhere;
    Realms where_written = Realms::nowhere;
    // All three are null for what is only described.
    Value (*call)(Runtime&, Call&) = nullptr;
    Value (*get)(Runtime&, Handle) = nullptr;
    void (*set)(Runtime&, Handle, Value) = nullptr;
};

/// Each hook's place in `bindings()`.
enum class Hook : std::uint16_t {
#define ENTRY(owner, name, ...) owner##_##name,
#define FUNCTION ENTRY
#define METHOD ENTRY
#define READ ENTRY
#define WRITE ENTRY
#define HOOK ENTRY
#define KEY ENTRY
#define NATIVE(owner, kind, name, ...) owner##_##name,
#include "sim/script/api.inc"
#undef ENTRY
};

std::span<const OwnerEntry> owners();
std::span<const Binding> bindings();

/// As a script writes it: "players.all", "p:launch", "now".
std::string written_name(const Binding& binding);

/// The keys that a table of options may have.
std::vector<std::string_view> keys_of(Owner owner);

#define FUNCTION(owner, name, ...) Value owner##_##name(Runtime& runtime, Call& call);
#define METHOD FUNCTION
#define READ(owner, name, ...) Value get_##owner##_##name(Runtime& runtime, Handle self);
#define WRITE(owner, name, ...)                                \
    Value get_##owner##_##name(Runtime& runtime, Handle self); \
    void set_##owner##_##name(Runtime& runtime, Handle self, Value value);
#include "sim/script/api.inc"

}  // namespace footfall::script
