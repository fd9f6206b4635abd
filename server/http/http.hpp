#pragma once

// All of the server's use of Beast, which is slow to compile, is behind this header.

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "proto/transport/address.hpp"

namespace footfall::http {

constexpr std::size_t max_request_bytes = 8192;
constexpr std::size_t max_response_bytes = 1U << 20U;  ///< That `request` will read.
/// Past this, the oldest connection is cut off, so that slow ones cannot lock a probe out.
constexpr std::size_t max_connections = 64;
/// For a client to send its request and read the response.
constexpr std::chrono::seconds max_exchange_time{3};

struct Response {
    unsigned status = 200;
    std::string body;
    std::string content_type = "text/plain; charset=utf-8";
};

/// Answers GET and HEAD on a thread of its own, one request for each connection.
class Server {
public:
    /// Given the path without its query. Called on the server's thread.
    using Handler = std::function<Response(std::string_view path)>;

    static Result<std::unique_ptr<Server>> start(const transport::Address& address,
                                                 Handler handler);

    virtual ~Server() = default;
    virtual transport::Address address() const = 0;
};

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
