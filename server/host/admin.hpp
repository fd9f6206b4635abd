#pragma once

#include "server/host/status.hpp"
#include "server/http/server.hpp"

namespace footfall::server {

/// For a client to send its request and read the response.
constexpr std::chrono::seconds admin_exchange_time{3};

/// The read-only HTTP routes: /healthz, /readyz, /sessions and /metrics.
http::Response answer_admin(const http::Visit& visit, const StatusSource& source);

}  // namespace footfall::server
