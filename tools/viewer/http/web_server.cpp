#include "tools/viewer/http/web_server.hpp"

#include <algorithm>
#include <deque>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <boost/beast/websocket/teardown.hpp>

#include "server/http/endpoint.hpp"
#include "tools/viewer/http/admission.hpp"
#include "tools/viewer/http/assets.hpp"

namespace footfall::viewer {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using asio::ip::tcp;
using Failure = boost::system::error_code;
using Request = http::request<http::empty_body>;

std::string response(std::string_view status, std::string_view type, std::string_view body) {
    return "HTTP/1.1 " + std::string{status} + "\r\nContent-Type: " + std::string{type} +
           "\r\nContent-Length: " + std::to_string(body.size()) +
           "\r\nContent-Security-Policy: default-src 'self'; frame-ancestors 'none'"
           "\r\nX-Content-Type-Options: nosniff\r\nCache-Control: no-store"
           "\r\nConnection: close\r\n\r\n" +
           std::string{body};
}

std::string asset_response(const Request& request) {
    const std::string_view target = request.target();
    const auto all = assets();
    const auto asset = std::ranges::find(all, target.substr(0, target.find('?')), &Asset::path);
    if (request.method() != http::verb::get) {
        return response("405 Method Not Allowed\r\nAllow: GET", "text/plain", "Only GET.\n");
    }
    return asset != all.end() ? response("200 OK", asset->content_type, asset->body)
                              : response("404 Not Found", "text/plain", "Not found.\n");
}

/// What all connections share. It outlives them.
struct Site {
    transport::Address address;
    WebServer::RelayMaker make_relay;
    std::size_t connections = 0;
};

/// One request, which ends in a response or becomes a WebSocket.
class Connection final : public Page, public std::enable_shared_from_this<Connection> {
public:
    Connection(tcp::socket socket, Site& site)
        : site_{site}, stream_{std::move(socket)}, timer_{stream_.get_executor()} {
        ++site_.connections;
    }
    ~Connection() { --site_.connections; }

    void start() {
        timer_.expires_after(request_timeout);
        timer_.async_wait(then(&Connection::close));
        parser_.header_limit(max_request_bytes);
        http::async_read(stream_.next_layer(), buffer_, parser_, then(&Connection::answer));
    }

    void send_text(std::string message) override { send({std::move(message), true}); }
    void send_binary(std::string message) override { send({std::move(message), false}); }

private:
    struct Message {
        std::string bytes;
        bool text = true;
    };

    /// The handler for an operation. Any failure, the relay's included, closes the connection.
    struct Then {
        std::shared_ptr<Connection> connection;
        void (Connection::*next)();

        void operator()(const Failure& failure, std::size_t /*bytes*/ = 0) const {
            try {
                if (!failure) {
                    (*connection.*next)();
                } else if (failure != asio::error::operation_aborted) {
                    connection->close();
                }
            } catch (const std::exception&) {
                connection->close();
            }
        }
    };

    Then then(void (Connection::*next)()) { return {shared_from_this(), next}; }

    void answer() {
        const Request& request = parser_.get();
        const auto origin = request.count(http::field::origin) > 0
                                ? std::optional{request[http::field::origin]}
                                : std::nullopt;
        if (!is_own_request(request[http::field::host], origin, site_.address)) {
            respond(response("403 Forbidden", "text/plain", "Foreign Host or Origin.\n"));
        } else if (request.target() == "/relay" && websocket::is_upgrade(request)) {
            stream_.read_message_max(max_message_bytes);
            stream_.auto_fragment(false);
            stream_.async_accept(request, then(&Connection::open_relay));
        } else {
            respond(asset_response(request));
        }
    }

    void respond(std::string bytes) {
        outbox_.push_back({std::move(bytes)});
        asio::async_write(stream_.next_layer(), asio::buffer(outbox_.front().bytes),
                          then(&Connection::close));
    }

    void open_relay() {
        buffer_.clear();
        relay_ = site_.make_relay(*this);
        poll();
        read();
    }

    void poll() {
        if (relay_) {
            timer_.expires_after(poll_interval);
            timer_.async_wait(then(&Connection::poll));
            relay_->poll();
        }
    }

    void read() {
        if (relay_ && !reading_ && outbox_.empty()) {
            reading_ = true;
            stream_.async_read(buffer_, then(&Connection::receive));
        }
    }

    void receive() {
        reading_ = false;
        if (relay_) {
            relay_->receive({static_cast<const char*>(buffer_.data().data()), buffer_.size()});
        }
        buffer_.clear();
        read();
    }

    void send(Message message) {
        outbox_.push_back(std::move(message));
        if (outbox_.size() == 1) {
            write();
        }
    }

    void write() {
        stream_.text(outbox_.front().text);
        stream_.async_write(asio::buffer(outbox_.front().bytes), then(&Connection::written));
    }

    void written() {
        outbox_.pop_front();
        if (outbox_.empty()) {
            read();
        } else {
            write();
        }
    }

    void close() {
        relay_.reset();
        timer_.cancel();
        Failure ignored;
        stream_.next_layer().close(ignored);
    }

    Site& site_;
    websocket::stream<tcp::socket, false> stream_;
    asio::steady_timer timer_;
    boost::beast::flat_buffer buffer_;
    http::request_parser<http::empty_body> parser_;
    std::deque<Message> outbox_;
    bool reading_ = false;
    std::unique_ptr<Relay> relay_;
};

class AsioWebServer final : public WebServer {
public:
    AsioWebServer(const transport::Address& listen, RelayMaker make_relay)
        : site_{listen, std::move(make_relay)}, acceptor_{context_, to_endpoint<tcp>(listen)} {
        site_.address.port = acceptor_.local_endpoint().port();
        accept();
        thread_ = std::jthread{[this] { context_.run(); }};
    }
    ~AsioWebServer() override { context_.stop(); }

    transport::Address address() const override { return site_.address; }

private:
    void accept() {
        acceptor_.async_accept([this](Failure failure, tcp::socket socket) {
            if (!failure && site_.connections < max_connections) {
                socket.set_option(tcp::no_delay{true}, failure);
                std::make_shared<Connection>(std::move(socket), site_)->start();
            }
            accept();
        });
    }

    Site site_;
    asio::io_context context_;
    tcp::acceptor acceptor_;
    std::jthread thread_;
};

}  // namespace

Result<std::unique_ptr<WebServer>> WebServer::start(const transport::Address& listen,
                                                    RelayMaker make_relay) {
    try {
        return std::make_unique<AsioWebServer>(listen, std::move(make_relay));
    } catch (const boost::system::system_error& error) {
        return fail("cannot listen on " + to_string(listen) + ": " + error.code().message());
    }
}

}  // namespace footfall::viewer
