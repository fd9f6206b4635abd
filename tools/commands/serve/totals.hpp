#pragma once

// What `serve` prints when it ends.

#include "server/host/status.hpp"

namespace footfall {

void print_totals(const HostStatus& status);
void print_totals_as_json(const HostStatus& status);

}  // namespace footfall
