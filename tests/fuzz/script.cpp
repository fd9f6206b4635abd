// A game's script as a hostile server might send it, which is loaded and then briefly played.
// Words: tests/golden/verifier sim/script sim/script/api.inc tests/fuzz/lua.dict
// Flags: -max_len=2048

#include "tests/fuzz/play_script.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    footfall::test::play_script({data, data + size}, 3);
    return 0;
}
