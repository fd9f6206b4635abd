#pragma once

#include <string>

#include "server/host/status.hpp"

namespace footfall::server {

/// In Prometheus's text format. No label holds a name that a user chose, so their number is fixed.
std::string metrics_text(const HostStatus& status);

}  // namespace footfall::server
