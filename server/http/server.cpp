#include <deque>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "server/http/endpoint.hpp"
#include "server/http/http.hpp"

namespace footfall::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using boost::system::error_code;

class Exchange : public std::enable_shared_from_this<Exchange> {
public:
    Exchange(asio::ip::tcp::socket socket, const Server::Handler& handler)
        : socket_{std::move(socket)}, deadline_{socket_.get_executor()}, handler_{handler} {}

    void begin() {
        deadline_.expires_after(max_exchange_time);
        deadline_.async_wait([weak = weak_from_this()](error_code) {
            if (const auto self = weak.lock()) {
                self->cut_off();
            }
        });
        parser_.header_limit(max_request_bytes);
        parser_.body_limit(max_request_bytes);
        beast::http::async_read(
            socket_, buffer_, parser_,
            [self = shared_from_this()](error_code error, std::size_t) { self->answer(error); });
    }

    void cut_off() {
        error_code ignored;
        socket_.close(ignored);
    }

private:
    Response response_to(error_code error) const {
        using beast::http::verb;
        if (error == beast::http::error::header_limit ||
            error == beast::http::error::buffer_overflow) {
            return {431, "the request's header is too large\n"};
        }
        if (error == beast::http::error::body_limit) {
            return {413, "the request's body is too large\n"};
        }
        if (error) {
            return {400, "not an HTTP request\n"};
        }
        if (parser_.get().method() != verb::get && parser_.get().method() != verb::head) {
            return {405, "only GET and HEAD are allowed\n"};
        }
        const std::string_view target = parser_.get().target();
        return handler_(target.substr(0, target.find('?')));
    }

    void answer(error_code error) {
        if (!socket_.is_open() || error == beast::http::error::end_of_stream) {
            return;
        }
        Response response = response_to(error);
        reply_.result(response.status);
        reply_.set(beast::http::field::content_type, response.content_type);
        reply_.set(beast::http::field::allow, "GET, HEAD");
        reply_.set("X-Content-Type-Options", "nosniff");
        reply_.keep_alive(false);
        reply_.content_length(response.body.size());
        if (parser_.get().method() != beast::http::verb::head) {
            reply_.body() = std::move(response.body);
        }
        beast::http::async_write(socket_, reply_,
                                 [self = shared_from_this()](error_code, std::size_t) {});
    }

    asio::ip::tcp::socket socket_;
    asio::steady_timer deadline_;
    const Server::Handler& handler_;
    beast::flat_buffer buffer_{2 * max_request_bytes};
    beast::http::request_parser<beast::http::string_body> parser_;
    beast::http::response<beast::http::string_body> reply_;
};

class Listener final : public Server {
public:
    explicit Listener(Handler handler) : handler_{std::move(handler)} {}

    ~Listener() override {
        io_.stop();
        if (thread_.joinable()) {
            thread_.join();
        }
    }

    error_code listen(const transport::Address& address) {
        error_code error = bind_to(acceptor_, address, true);
        if (!error) {
            acceptor_.listen(asio::socket_base::max_listen_connections, error);
        }
        if (!error) {
            address_ = to_address(acceptor_.local_endpoint());
            accept();
            thread_ = std::thread{[this] { io_.run(); }};
        }
        return error;
    }

    transport::Address address() const override { return address_; }

private:
    void accept() {
        acceptor_.async_accept([this](error_code error, asio::ip::tcp::socket socket) {
            if (error) {
                // Out of descriptors, trying again at once would spin.
                pause_.expires_after(std::chrono::milliseconds{100});
                pause_.async_wait([this](error_code) { accept(); });
                return;
            }
            admit(std::make_shared<Exchange>(std::move(socket), handler_));
            accept();
        });
    }

    void admit(const std::shared_ptr<Exchange>& exchange) {
        std::erase_if(exchanges_, [](const auto& weak) { return weak.expired(); });
        if (exchanges_.size() >= max_connections) {
            exchanges_.front().lock()->cut_off();
            exchanges_.pop_front();
        }
        exchanges_.push_back(exchange);
        exchange->begin();
    }

    Handler handler_;
    asio::io_context io_{1};
    asio::ip::tcp::acceptor acceptor_{io_};
    asio::steady_timer pause_{io_};
    std::deque<std::weak_ptr<Exchange>> exchanges_;
    transport::Address address_;
    std::thread thread_;
};

}  // namespace

Result<std::unique_ptr<Server>> Server::start(const transport::Address& address, Handler handler) {
    auto listener = std::make_unique<Listener>(std::move(handler));
    if (const error_code error = listener->listen(address)) {
        return fail("cannot listen for HTTP on " + to_string(address) + ": " + error.message());
    }
    return std::unique_ptr<Server>{std::move(listener)};
}

}  // namespace footfall::http
