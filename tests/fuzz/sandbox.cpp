// Lua as a hostile server might send it, in the bare sandbox, where its `hook` is called. With the
// host's state put back, a second call and a second sandbox must give the same result at the same
// cost.
// Words: tests/golden/verifier sim/script tests/fuzz/lua.dict
// Flags: -max_len=2048

#include <cassert>

#include "tests/golden/verifier/toy_host.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using footfall::script::ToyHost;
    constexpr std::int64_t budget = 20'000;
    const std::string source{data, data + size};
    ToyHost host;
    if (!host.load(source, budget)) {
        return 0;
    }
    const auto things = host.things;
    const std::size_t bytes = host.vm.lasting_bytes();
    const ToyHost::Report first = host.call("hook", budget);
    assert(first.instructions <= budget);
    host.things = things;
    assert(host.call("hook", budget) == first);
    // Asking for a hook that is not there makes its name.
    assert(host.vm.lasting_bytes() - bytes <= 32);

    ToyHost other;
    assert(other.load(source, budget));
    assert(other.call("hook", budget) == first);
    return 0;
}
