#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <variant>

#include "proto/transport/address.hpp"
#include "server/http/response.hpp"

namespace footfall::http {

/// Of a request's header. A browser sends the cookies of every other server on the machine too.
constexpr std::size_t max_request_bytes = 32768;
constexpr std::size_t max_message_bytes = 1024;  ///< That a WebSocket takes.
/// Past this, the oldest that is no WebSocket is cut off, so slow ones cannot lock a probe out.
constexpr std::size_t max_connections = 64;
/// Connections that wait for a task do not count among those. Past this many, a visit `is_busy`.
constexpr std::size_t max_waiting_tasks = 256;
constexpr std::chrono::milliseconds poll_interval{10};

/// The sending end of a WebSocket.
class WebSocket {
public:
    virtual void send_text(std::string message) = 0;
    virtual void send_binary(std::string message) = 0;

protected:
    ~WebSocket() = default;
};

/// The program's side of one WebSocket. An exception from it closes that socket.
class Relay {
public:
    virtual ~Relay() = default;

    /// The next message is not read until the replies to this one have been sent.
    virtual void receive(std::string_view message) = 0;

    /// Called every `poll_interval`.
    virtual void poll() {}
};

using RelayMaker = std::function<std::unique_ptr<Relay>(WebSocket&)>;

struct Visit {
    std::string_view path;  ///< Without the query.
    std::string_view host;
    std::optional<std::string_view> origin;
    std::string_view method = "GET";
    std::string_view query;
    std::string_view authorization;
    std::string_view body;
    transport::Address local;   ///< At which it arrived.
    bool is_too_large = false;  ///< Its body has not been read.
    bool is_busy = false;       ///< The site must not answer with a task.
};

/// The answer to a visit that is not a plain GET or HEAD.
std::optional<Response> refusal_unless_read(const Visit& visit);

/// Makes a response on another thread, and may take as long as it needs.
using Task = std::function<Response()>;

/// A page, consent to open a WebSocket, or a page to come.
using Answer = std::variant<Response, RelayMaker, Task>;

struct Site {
    transport::Address listen;  ///< Port 0 takes a free one.
    std::function<Answer(const Visit&)> answer;
    /// For a client to send its request and read the response.
    std::chrono::milliseconds exchange_time{};
    /// With 0, the site sees only GET and HEAD. Otherwise it judges each method and size itself.
    std::size_t max_body_bytes = 0;
    std::size_t task_threads = 0;
};

/// Takes one request on each connection. It, the site and the relays run on one thread of its own.
class Server {
public:
    static Result<std::unique_ptr<Server>> start(Site site);

    virtual ~Server() = default;
    virtual transport::Address address() const = 0;
};

}  // namespace footfall::http
