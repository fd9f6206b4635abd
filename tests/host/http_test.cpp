#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "server/http/json_number.hpp"
#include "server/http/server.hpp"
#include "tests/host/loopback.hpp"
#include "tests/process/process.hpp"

namespace footfall::test {
namespace {

/// A TCP connection that has sent these bytes.
class TcpCaller {
public:
    TcpCaller(const transport::Address& server, std::string_view bytes) {
        const sockaddr_in peer{AF_INET, htons(server.port), {htonl(INADDR_LOOPBACK)}};
        REQUIRE(connect(socket_, reinterpret_cast<const sockaddr*>(&peer), sizeof peer) == 0);
        say(bytes);
    }
    ~TcpCaller() { close(socket_); }
    TcpCaller(const TcpCaller&) = delete;
    TcpCaller& operator=(const TcpCaller&) = delete;

    void say(std::string_view bytes) const {
        send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    }

    bool hears(std::string_view text) {
        eventually([&] { return !take() || contains(heard_, text); });
        return contains(heard_, text);
    }

    bool is_cut_off() {
        return eventually([&] { return !take(); });
    }

    const std::string& heard() const { return heard_; }

private:
    /// False once the server has closed the connection.
    bool take() {
        std::array<char, 4096> bytes{};
        const auto size = recv(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT);
        heard_.append(bytes.data(), std::max<ssize_t>(size, 0));
        return size > 0 || (size < 0 && errno == EAGAIN);
    }

    int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    std::string heard_;
};

class Echo final : public http::Relay {
public:
    explicit Echo(http::WebSocket& socket) : socket_{socket} {}
    void receive(std::string_view message) override {
        socket_.send_text("echo " + std::string{message});
    }

private:
    http::WebSocket& socket_;
};

std::unique_ptr<http::Server> echo_server(std::chrono::milliseconds exchange_time = 1h) {
    const auto answer = [](const http::Visit& visit) -> http::Answer {
        if (visit.path == "/throw") {
            throw std::runtime_error{"a fault in the site"};
        }
        if (visit.path == "/echo") {
            return http::RelayMaker{
                [](http::WebSocket& socket) { return std::make_unique<Echo>(socket); }};
        }
        return http::Response{200, "page"};
    };
    return http::Server::start({address("127.0.0.1:0"), answer, exchange_time}).value();
}

constexpr std::string_view websocket_request =
    "GET /echo HTTP/1.1\r\nHost: here\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

/// One text frame, masked with zeros.
constexpr std::string_view frame_of_hi{"\x81\x82\0\0\0\0hi", 8};

}  // namespace

TEST_CASE("slow requests cannot lock a probe out, nor push a WebSocket out") {
    const auto server = echo_server();
    TcpCaller page{server->address(), websocket_request};
    REQUIRE(page.hears("101"));
    page.say(frame_of_hi);
    REQUIRE(page.hears("echo hi"));
    std::list<TcpCaller> slow;
    while (slow.size() < http::max_connections) {
        slow.emplace_back(server->address(), "GET /pa");
    }
    CHECK(http::request(server->address(), {.target = "/"}, 60s).value().body == "page");
    CHECK(slow.front().is_cut_off());
    page.say(std::string{frame_of_hi.substr(0, 6)} + "ho");
    CHECK(page.hears("echo ho"));
}

TEST_CASE("while a backend's level loads, once, the server ticks and answers") {
    std::atomic<int> loads = 0;
    std::atomic<bool> may_finish = false;
    const auto load = [] { return make_scene(playground_level(), default_tuning()); };
    const auto load_slowly = [&] {
        ++loads;
        eventually([&] { return may_finish.load(); });
        return load();
    };
    Loopback net{{.control_token = "word"}};
    net.host.set_catalogue(
        server::Catalogue::open({{"quick", "quick.obj", load}, {"slow", "slow.obj", load_slowly}})
            .value());
    const auto put = [](const std::string& name) {
        return "PUT /v1/sessions/" + name +
               " HTTP/1.1\r\nauthorization: bearer word\r\nExpect: 100-continue\r\n"
               "Content-Length: 16\r\n\r\n";
    };
    std::list<TcpCaller> calls;
    for (const char* name : {"a", "b"}) {
        REQUIRE(calls.emplace_back(*net.host.admin_address(), put(name)).hears("100 Continue"));
        calls.back().say(R"({"level":"slow"})");
    }
    REQUIRE(eventually([&] { return loads == 1; }));
    CHECK(net.join().client.connected());
    CHECK(net.until([&] { return net.status().ticks.times.count() > 5; }));
    CHECK(net.get("/healthz").status == 200);
    may_finish = true;
    for (TcpCaller& call : calls) {
        CHECK(call.hears("HTTP/1.1 201"));
    }
    CHECK(loads == 1);
}

TEST_CASE("a session whose level is loading during a reload starts with the reloaded game") {
    Loopback net{{.control_token = "secret"}};
    const auto usual = net.host.catalogue()->usual();
    const auto edited = server::Catalogue::open({usual, {"b", "b.obj", usual.load}}).value();
    const auto load_during_reload = [&] {
        net.host.set_catalogue(edited);
        return usual.load();
    };
    net.host.set_catalogue(
        server::Catalogue::open({usual, {"b", "b.obj", load_during_reload}}).value());
    TcpCaller backend{net.host.admin_address().value(),
                      "PUT /v1/sessions/a HTTP/1.1\r\nAuthorization: Bearer secret\r\n"
                      "Content-Length: 13\r\n\r\n{\"level\":\"b\"}"};
    CHECK(backend.hears("201 Created"));
    CHECK(edited->loaded(*edited->find("b")).has_value());
    CHECK(net.status().hub.sessions_started == 1);
}

TEST_CASE("a request that is never finished is cut off") {
    const auto server = echo_server(10ms);
    CHECK(TcpCaller{server->address(), "GET /pa"}.is_cut_off());
}

TEST_CASE("a bad request or a fault in the site costs only its own connection") {
    const auto server = echo_server();
    CHECK(TcpCaller{server->address(), "\x16\x03\x01 hello\r\n\r\n"}.hears("400"));
    CHECK(http::request(server->address(), {.target = "/echo"}, 60s).value().status == 400);
    TcpCaller faulted{server->address(), "GET /throw HTTP/1.1\r\nHost: here\r\n\r\n"};
    CHECK(faulted.is_cut_off());
    CHECK(faulted.heard().empty());

    // Exactly the limit, and still unfinished. With more, the server would close with bytes unread,
    // and the reset could overtake its answer.
    std::string endless = "GET /?";
    endless.resize(http::max_request_bytes, 'x');
    CHECK(TcpCaller{server->address(), endless}.hears("HTTP/1.1 431"));
    const std::string long_target = "/?" + std::string(http::max_request_bytes - 200, 'x');
    CHECK(http::request(server->address(), {.target = long_target}, 60s).value().status == 200);
}

TEST_CASE("a number in JSON is refused unless it is an integer that fits") {
    const auto byte_in = [](const char* text) {
        return http::natural_in<std::uint8_t>(nlohmann::json::parse(text));
    };
    CHECK(byte_in("0") == 0);
    CHECK(byte_in("255") == 255);
    for (const char* text : {"256", "-1", "0.5", "1e40", "18446744073709551616", "true", "null"}) {
        CAPTURE(text);
        CHECK_THROWS_AS(byte_in(text), std::out_of_range);
    }
}

}  // namespace footfall::test
