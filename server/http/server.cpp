#include "server/http/server.hpp"

#include <algorithm>
#include <deque>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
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

/// What a server's connections share.
struct Premises {
    Site site;
    std::optional<asio::thread_pool> pool;
    std::size_t waiting_tasks = 0;
};

Answer answer_to(const Incoming& request, error_code error, const transport::Address& local,
                 const Premises& premises) {
    using enum beast::http::error;
    if (error == header_limit || error == buffer_overflow) {
        return Response{431, "the request's header is too large\n"};
    }
    if (error && error != body_limit) {
        return Response{400, "not an HTTP request\n"};
    }
    const std::string_view target = request.target();
    const std::string_view path = target.substr(0, target.find('?'));
    Visit visit{.path = path,
                .host = request[field::host],
                .method = request.method_string(),
                .query = target.substr(std::min(path.size() + 1, target.size())),
                .authorization = request[field::authorization],
                .body = request.body(),
                .local = local,
                .is_too_large = error == body_limit,
                .is_busy = premises.waiting_tasks >= max_waiting_tasks};
    if (request.count(field::origin) > 0) {
        visit.origin = request[field::origin];
    }
    const std::optional<Response> refusal =
        premises.site.max_body_bytes == 0 ? refusal_unless_read(visit) : std::nullopt;
    return refusal ? *refusal : premises.site.answer(visit);
}

Outgoing reply_to(const Incoming& request, Response response) {
    Outgoing reply;
    reply.result(response.status);
    reply.set(field::content_type, response.content_type);
    for (const auto& [name, value] : response.headers) {
        reply.set(name, value);
    }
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
    Connection(tcp::socket socket, Premises& premises)
        : premises_{premises}, stream_{std::move(socket)}, timer_{stream_.get_executor()} {}

    void begin() {
        start_clock();
        parser_.header_limit(max_request_bytes);
        parser_.body_limit(std::max(max_request_bytes, premises_.site.max_body_bytes));
        // Apart from the body, or else Boost 1.74 would overlook its limit.
        beast::http::async_read_header(stream_.next_layer(), buffer_, parser_,
                                       Read{shared_from_this(), &Connection::read_body});
    }

    void close() {
        relay_.reset();
        timer_.cancel();
        error_code ignored;
        stream_.next_layer().close(ignored);
    }

    bool is_open() const { return stream_.next_layer().is_open(); }
    bool is_websocket() const { return relay_ != nullptr; }
    bool awaits_task() const { return awaits_task_; }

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

    /// The handler for a read of the request, which has an answer for a failure too.
    struct Read {
        std::shared_ptr<Connection> connection;
        void (Connection::*next)(error_code);

        void operator()(error_code error, std::size_t /*bytes*/) const {
            connection->or_close([&] { (*connection.*next)(error); });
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

    void start_clock() {
        timer_.expires_after(premises_.site.exchange_time);
        timer_.async_wait(then(&Connection::close));
    }

    void read_body(error_code error) {
        if (error || parser_.is_done()) {
            answer(error);
            return;
        }
        if (beast::iequals(parser_.get()[field::expect], "100-continue")) {
            // Nothing has been sent yet, so the system's buffer has room for it.
            constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
            stream_.next_layer().send(asio::buffer(go_on));
        }
        beast::http::async_read(stream_.next_layer(), buffer_, parser_,
                                Read{shared_from_this(), &Connection::answer});
    }

    void respond(Response response) {
        reply_ = reply_to(parser_.get(), std::move(response));
        beast::http::async_write(
            stream_.next_layer(), reply_,
            then(is_too_large_ ? &Connection::skip_input : &Connection::close));
    }

    /// To close with bytes unread would reset the connection, and the client might miss the answer.
    void skip_input() {
        buffer_.clear();
        stream_.next_layer().async_read_some(buffer_.prepare(max_request_bytes),
                                             then(&Connection::skip_input));
    }

    void run_task(Task task) {
        timer_.cancel();
        awaits_task_ = true;
        ++premises_.waiting_tasks;
        asio::post(premises_.pool.value(), [self = shared_from_this(), task = std::move(task),
                                            home = stream_.get_executor()]() mutable {
            Response response{500, "the server failed\n"};
            try {
                response = task();
            } catch (const std::exception& error) {
                response.body = std::string{"the server failed: "} + error.what() + "\n";
            }
            asio::post(home, [self = std::move(self), response = std::move(response)] {
                self->finish_task(response);
            });
        });
    }

    void finish_task(const Response& response) {
        awaits_task_ = false;
        --premises_.waiting_tasks;
        or_close([&] {
            start_clock();
            respond(response);
        });
    }

    void answer(error_code error) {
        if (error == beast::http::error::end_of_stream) {
            close();
            return;
        }
        is_too_large_ = error == beast::http::error::body_limit;
        Answer chosen = answer_to(parser_.get(), error,
                                  to_address(stream_.next_layer().local_endpoint()), premises_);
        if (auto* response = std::get_if<Response>(&chosen)) {
            respond(std::move(*response));
            return;
        }
        if (auto* task = std::get_if<Task>(&chosen)) {
            run_task(std::move(*task));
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

    Premises& premises_;
    beast::websocket::stream<tcp::socket, false> stream_;
    asio::steady_timer timer_;
    beast::flat_buffer buffer_{2 * max_request_bytes};
    beast::http::request_parser<beast::http::string_body> parser_;
    Outgoing reply_;
    bool is_too_large_ = false;
    bool awaits_task_ = false;

    RelayMaker make_relay_;
    std::deque<Message> outbox_;
    bool reading_ = false;
    std::unique_ptr<Relay> relay_;
};

class Listener final : public Server {
public:
    explicit Listener(Site site) : premises_{std::move(site)} {
        if (premises_.site.task_threads > 0) {
            premises_.pool.emplace(premises_.site.task_threads);
        }
    }

    ~Listener() override {
        io_.stop();
        thread_ = {};
        premises_.pool.reset();  // Its tasks hold connections, which need `io_`.
    }

    error_code listen() {
        error_code error = bind_to(acceptor_, premises_.site.listen, true);
        if (!error) {
            acceptor_.listen(asio::socket_base::max_listen_connections, error);
        }
        if (!error) {
            premises_.site.listen = to_address(acceptor_.local_endpoint());
            accept();
            thread_ = std::jthread{[this] { io_.run(); }};
        }
        return error;
    }

    transport::Address address() const override { return premises_.site.listen; }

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
                const auto connection = std::make_shared<Connection>(std::move(socket), premises_);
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
        if (connections_.size() < max_connections + premises_.waiting_tasks) {
            return true;
        }
        const auto oldest = std::ranges::find_if(connections_, [](const auto& weak) {
            return !weak.lock()->is_websocket() && !weak.lock()->awaits_task();
        });
        if (oldest == connections_.end()) {
            return false;
        }
        oldest->lock()->close();
        return true;
    }

    Premises premises_;
    asio::io_context io_{1};
    tcp::acceptor acceptor_{io_};
    asio::steady_timer pause_{io_};
    std::deque<std::weak_ptr<Connection>> connections_;  ///< Their handlers own them.
    std::jthread thread_;
};

}  // namespace

std::optional<Response> refusal_unless_read(const Visit& visit) {
    if (visit.is_too_large) {
        return Response{413, "the request's body is too large\n"};
    }
    if (visit.method != "GET" && visit.method != "HEAD") {
        return Response{.status = 405,
                        .body = "only GET and HEAD are allowed\n",
                        .headers = {{"Allow", "GET, HEAD"}}};
    }
    return std::nullopt;
}

Result<std::unique_ptr<Server>> Server::start(Site site) {
    auto listener = std::make_unique<Listener>(std::move(site));
    if (const error_code error = listener->listen()) {
        return fail("cannot listen for HTTP on " + to_string(listener->address()) + ": " +
                    error.message());
    }
    return std::unique_ptr<Server>{std::move(listener)};
}

}  // namespace footfall::http
