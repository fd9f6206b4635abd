#pragma once

// What `serve` prints when it ends.

#include "server/host/status.hpp"

namespace footfall::commands {

void print_totals(const server::HostStatus& status);
void print_totals_as_json(const server::HostStatus& status);

}  // namespace footfall::commands
