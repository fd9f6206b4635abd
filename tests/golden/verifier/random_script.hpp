#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace footfall::test {

/// A script for `script_level` that loads, and whose every hook uses entries of the API's list at
/// random, mostly with sensible arguments. Each byte is one choice, so a fuzzer can steer it.
std::string random_script(std::span<const std::uint8_t> choices);

std::string random_script(std::uint64_t seed);

}  // namespace footfall::test
