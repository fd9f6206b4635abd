#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "proto/transport/address.hpp"

namespace footfall::viewer {

inline constexpr std::size_t max_connections = 64;
inline constexpr std::size_t max_request_bytes = 32768;  ///< Other local servers' cookies come too.
inline constexpr std::size_t max_message_bytes = 1024;
inline constexpr std::chrono::seconds request_timeout{10};
inline constexpr std::chrono::milliseconds poll_interval{10};

/// The way to one page.
class Page {
public:
    virtual void send_text(std::string message) = 0;
    virtual void send_binary(std::string message) = 0;

protected:
    ~Page() = default;
};

/// The program's side of one page's WebSocket. An exception from it closes that socket.
class Relay {
public:
    virtual ~Relay() = default;

    /// The next message is not read until the replies to this one have been sent.
    virtual void receive(std::string_view message) = 0;

    /// Called every `poll_interval`.
    virtual void poll() {}
};

/// Serves the assets, and gives each WebSocket a relay. All of it runs on one thread of its own.
class WebServer {
public:
    using RelayMaker = std::function<std::unique_ptr<Relay>(Page&)>;

    /// Port 0 takes a free one.
    static Result<std::unique_ptr<WebServer>> start(const transport::Address& listen,
                                                    RelayMaker make_relay);
    virtual ~WebServer() = default;

    virtual transport::Address address() const = 0;
};

}  // namespace footfall::viewer
