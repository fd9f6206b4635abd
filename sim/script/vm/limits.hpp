#pragma once

// The sandbox's limits, which docs/limits.md explains. Each is counted alike on every platform.

#include <cstddef>
#include <cstdint>

namespace footfall::script::limits {

inline constexpr std::size_t files = 256;
inline constexpr std::size_t source_bytes = 1 << 20;  ///< Of all files together.

inline constexpr std::int64_t load_instructions = 20'000'000;  ///< Compiling included.
inline constexpr std::int64_t load_memory = 4 << 20;
inline constexpr std::int64_t call_memory = 1 << 20;

inline constexpr int call_depth = 200;
inline constexpr int stack_values = 8000;
/// Blocks and expressions inside one another, and calls that pass through C++. This bounds the
/// native stack.
inline constexpr int nesting = 100;

inline constexpr std::size_t name_bytes = 40;  ///< Of a handle's field or method.
inline constexpr std::size_t numeral_bytes = 200;
inline constexpr std::size_t message_bytes = 1024;  ///< Of an error, or a printed line.

}  // namespace footfall::script::limits
