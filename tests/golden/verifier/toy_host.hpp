#pragma once

#include <array>
#include <string>

#include "sim/script/vm/vm.hpp"

namespace footfall::script {

/// A host with one of everything that the sandbox offers, for its tests and its fuzzer:
///
///     thing(id)         a handle with `id`, `health`, `position`, `scores[1..3]` and `:heal(n)`
///     things(last)      an iterator over things 1 to `last`
///     nested(f, budget) calls f in a run of its own; gives true and its result, or false and why
class ToyHost {
public:
    struct Thing {
        std::int64_t health = 100;
        Vec3 position;
        std::array<std::int64_t, 3> scores{};
    };

    /// What came of a call: the result as `tostring` gives it, or the error.
    struct Report {
        std::string text;
        std::int64_t instructions = 0;
        bool operator==(const Report&) const = default;
    };

    ToyHost();

    /// As main.lua.
    Result<> load(std::string_view source, std::int64_t budget = limits::load_instructions);
    /// Calls a global function with no arguments.
    Report call(std::string_view name, std::int64_t budget = 200'000);

    std::array<Thing, 4> things;
    std::string printed;
    std::uint16_t thing_type = 0;
    Vm vm;

private:
    void add_things();
    void add_functions();
};

}  // namespace footfall::script
