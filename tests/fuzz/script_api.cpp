// The choices from which a script over the whole API is written and then played. Changing Lua text
// at random seldom gives a valid call, so the `script` target reaches little of the API.
// Flags: -max_len=2048

#include "tests/fuzz/play_script.hpp"
#include "tests/golden/verifier/random_script.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    footfall::test::play_script(footfall::test::random_script(std::span{data, size}), 30);
    return 0;
}
