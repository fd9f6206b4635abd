#include "server/http/server.hpp"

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

namespace footfall::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::ip::tcp;
using beast::http::field;
using beast::http::verb;
using boost::system::error_code;

using Incoming = beast::http::request<beast::http::string_body>;
using Outgoing = beast::http::response<beast::http::string_body>;

Answer answer_to(const Incoming& request, error_code error, const Site& site) {
    using enum beast::http::error;
    if (error == header_limit || error == buffer_overflow) {
        return Response{431, "the request's header is too large\n"};
    }
    if (error == body_limit) {
        return Response{413, "the request's body is too large\n"};
    }
    if (error) {
        return Response{400, "not an HTTP request\n"};
    }
    if (request.method() != verb::get && request.method() != verb::head) {
        return Response{405, "only GET and HEAD are allowed\n"};
    }
    const std::string_view target = request.target();
    Visit visit{.path = target.substr(0, target.find('?')), .host = request[field::host]};
    if (request.count(field::origin) > 0) {
        visit.origin = request[field::origin];
    }
    return site.answer(visit);
}

Outgoing reply_to(const Incoming& request, Response response) {
    Outgoing reply;
    reply.result(response.status);
    reply.set(field::content_type, response.content_type);
    reply.set(field::allow, "GET, HEAD");
    reply.set(field::cache_control, "no-store");
    reply.set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'");
    reply.set("X-Content-Type-Options", "nosniff");
    reply.keep_alive(false);
    reply.content_length(response.body.size());
    if (request.method() != verb::head) {
        reply.body() = std::move(response.body);
    }
    return reply;
}

/// One request, which ends in a response or becomes a WebSocket.
class Connection final : public WebSocket, public std::enable_shared_from_this<Connection> {
public:
    Connection(tcp::socket socket, const Site& site)
        : site_{site}, stream_{std::move(socket)}, timer_{stream_.get_executor()} {}

    void begin() {
        timer_.expires_after(site_.exchange_time);
        timer_.async_wait(then(&Connection::close));
        parser_.header_limit(max_request_bytes);
        parser_.body_limit(max_request_bytes);
        beast::http::async_read(stream_.next_layer(), buffer_, parser_,
                                [self = shared_from_this()](error_code error, std::size_t) {
                                    self->or_close([&] { self->answer(error); });
                                });
    }

    void close() {
        relay_.reset();
        timer_.cancel();
        error_code ignored;
        stream_.next_layer().close(ignored);
    }

    bool is_open() const { return stream_.next_layer().is_open(); }
    bool is_websocket() const { return relay_ != nullptr; }

    void send_text(std::string message) override { send({std::move(message), true}); }
    void send_binary(std::string message) override { send({std::move(message), false}); }

private:
    struct Message {
        std::string bytes;
        bool text = true;
    };

    /// The handler for an operation, which goes on only if that succeeded.
    struct Then {
        std::shared_ptr<Connection> connection;
        void (Connection::*next)();

        void operator()(error_code error, std::size_t /*bytes*/ = 0) const {
            if (!error) {
                connection->or_close([this] { (*connection.*next)(); });
            } else if (error != asio::error::operation_aborted) {
                connection->close();
            }
        }
    };

    Then then(void (Connection::*next)()) { return {shared_from_this(), next}; }

    /// A step that throws costs this connection, and not the process.
    template <class Step>
    void or_close(const Step& step) {
        try {
            if (is_open()) {
                step();
            }
        } catch (const std::exception&) {
            close();
        }
    }

    void answer(error_code error) {
        if (error == beast::http::error::end_of_stream) {
            close();
            return;
        }
        Answer chosen = answer_to(parser_.get(), error, site_);
        if (auto* response = std::get_if<Response>(&chosen)) {
            reply_ = reply_to(parser_.get(), std::move(*response));
            beast::http::async_write(stream_.next_layer(), reply_, then(&Connection::close));
            return;
        }
        make_relay_ = std::get<RelayMaker>(std::move(chosen));
        stream_.read_message_max(max_message_bytes);
        stream_.auto_fragment(false);
        // Beast itself answers 400 to a request that does not ask for a WebSocket.
        stream_.async_accept(parser_.get(), then(&Connection::open_relay));
    }

    void open_relay() {
        buffer_.clear();
        relay_ = make_relay_(*this);
        poll();
        read();
    }

    void poll() {
        timer_.expires_after(poll_interval);
        timer_.async_wait(then(&Connection::poll));
        relay_->poll();
    }

    void read() {
        if (!reading_ && outbox_.empty()) {
            reading_ = true;
            stream_.async_read(buffer_, then(&Connection::receive));
        }
    }

    void receive() {
        reading_ = false;
        relay_->receive({static_cast<const char*>(buffer_.data().data()), buffer_.size()});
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

    const Site& site_;
    beast::websocket::stream<tcp::socket, false> stream_;
    asio::steady_timer timer_;
    beast::flat_buffer buffer_{2 * max_request_bytes};
    beast::http::request_parser<beast::http::string_body> parser_;
    Outgoing reply_;

    RelayMaker make_relay_;
    std::deque<Message> outbox_;
    bool reading_ = false;
    std::unique_ptr<Relay> relay_;
};

class Listener final : public Server {
public:
    explicit Listener(Site site) : site_{std::move(site)} {}

    ~Listener() override { io_.stop(); }

    error_code listen() {
        error_code error = bind_to(acceptor_, site_.listen, true);
        if (!error) {
            acceptor_.listen(asio::socket_base::max_listen_connections, error);
        }
        if (!error) {
            site_.listen = to_address(acceptor_.local_endpoint());
            accept();
            thread_ = std::jthread{[this] { io_.run(); }};
        }
        return error;
    }

    transport::Address address() const override { return site_.listen; }

private:
    void accept() {
        acceptor_.async_accept([this](error_code error, tcp::socket socket) {
            if (error) {
                // Out of descriptors, trying again at once would spin.
                pause_.expires_after(std::chrono::milliseconds{100});
                pause_.async_wait([this](error_code) { accept(); });
                return;
            }
            if (make_room()) {
                socket.set_option(tcp::no_delay{true}, error);
                const auto connection = std::make_shared<Connection>(std::move(socket), site_);
                connections_.push_back(connection);
                connection->begin();
            }
            accept();
        });
    }

    /// False if WebSockets hold every place.
    bool make_room() {
        std::erase_if(connections_,
                      [](const auto& weak) { return weak.expired() || !weak.lock()->is_open(); });
        if (connections_.size() < max_connections) {
            return true;
        }
        const auto oldest = std::ranges::find_if(
            connections_, [](const auto& weak) { return !weak.lock()->is_websocket(); });
        if (oldest == connections_.end()) {
            return false;
        }
        oldest->lock()->close();
        return true;
    }

    Site site_;
    asio::io_context io_{1};
    tcp::acceptor acceptor_{io_};
    asio::steady_timer pause_{io_};
    std::deque<std::weak_ptr<Connection>> connections_;  ///< Their handlers own them.
    std::jthread thread_;
};

}  // namespace

Result<std::unique_ptr<Server>> Server::start(Site site) {
    auto listener = std::make_unique<Listener>(std::move(site));
    if (const error_code error = listener->listen()) {
        return fail("cannot listen for HTTP on " + to_string(listener->address()) + ": " +
                    error.message());
    }
    return std::unique_ptr<Server>{std::move(listener)};
}

}  // namespace footfall::http
