#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "proto/transport/address.hpp"
#include "server/http/response.hpp"

namespace footfall::http {

constexpr std::size_t max_response_bytes = 1U << 20U;

struct Request {
    std::string method = "GET";
    std::string target;
    std::string json;  ///< The body, if any.
};

/// Blocks. Any status is a response; only failing to get one is an error.
Result<Response> request(const transport::Address& server, const Request& request,
                         std::chrono::milliseconds timeout);

/// Every address that a host's name or number stands for. Blocks.
std::vector<transport::Address> addresses_of(const std::string& host, std::uint16_t port);

}  // namespace footfall::http
