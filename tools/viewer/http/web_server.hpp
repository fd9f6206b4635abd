#pragma once

#include "server/http/server.hpp"

namespace footfall::viewer {

inline constexpr std::chrono::seconds request_timeout{10};

/// The way to one page.
using Page = http::WebSocket;
using http::Relay;

/// Serves the assets, and gives each page's WebSocket a relay, all on one thread of its own.
class WebServer {
public:
    using RelayMaker = http::RelayMaker;

    /// Port 0 takes a free one.
    static Result<std::unique_ptr<WebServer>> start(const transport::Address& listen,
                                                    RelayMaker make_relay);

    explicit WebServer(std::unique_ptr<http::Server> server) : server_{std::move(server)} {}

    transport::Address address() const { return server_->address(); }

private:
    std::unique_ptr<http::Server> server_;
};

}  // namespace footfall::viewer
