#pragma once

#include "server/host/status.hpp"
#include "server/http/http.hpp"

namespace footfall {

/// The read-only HTTP routes: /healthz, /readyz, /sessions and /metrics.
http::Response answer_admin(std::string_view path, const StatusSource& source);

}  // namespace footfall
