#pragma once

#include "sim/state/value.hpp"

namespace footfall::script {

/// What clients can be sent. A result counts its names and texts, 48 bytes for each table, list or
/// vector, and 16 for any other value, which is never less than its encoding takes.
inline constexpr std::size_t max_result_bytes = 64000;

/// Refuses a table that has passed `check_table`, but could not reach the clients.
Result<> check_result(const Table& result);

}  // namespace footfall::script
