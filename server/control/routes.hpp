#pragma once

#include "server/control/match_control.hpp"
#include "server/http/server.hpp"

namespace footfall::server {

constexpr std::size_t max_control_body_bytes = 256U << 10U;
/// Calls that are worked on at once. Most of that time is spent waiting for a tick or the disk.
constexpr std::size_t control_threads = 16;

bool is_control_path(std::string_view path);

/// The routes of docs/openapi.yaml. They are off if `control` is null. It never waits: what a
/// rightful call asks for is left to a task.
http::Answer answer_control(const http::Visit& visit, std::string_view token,
                            MatchControl* control);

}  // namespace footfall::server
