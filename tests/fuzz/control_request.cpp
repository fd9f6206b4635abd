// A backend's calls, to a server of this process on loopback. Each line is a method, a path and a
// body, with spaces between them. In a path, $ is a session that no earlier input has named.
// Words: server/control tests/fuzz/json.dict
// Flags: -max_len=1024

#include <cassert>

#include <spdlog/spdlog.h>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <nlohmann/json.hpp>

#include "server/host/host.hpp"
#include "tests/fuzz/scratch_folder.hpp"
#include "tests/network/fault_game.hpp"

namespace {

using namespace footfall;
using namespace std::chrono_literals;

server::Host start_host() {
    spdlog::set_level(spdlog::level::off);
    // Most calls wait for a tick.
    const Scene scene = test::FaultGame{.has_script = true, .tick_rate = max_tick_rate}.edition(0);
    return server::Host::start(server::Catalogue::of(scene, "room.obj"),
                               {.admin = transport::Address::v4({127, 0, 0, 1}, 0),
                                .hub = {.wait_timeout = 200ms},
                                .workers = 1,
                                .control_token = "secret"})
        .value();
}

/// The whole response, which is empty if the server only hangs up. The calls are asynchronous
/// because libFuzzer's alarm signal would interrupt blocking ones.
std::string response_to(std::uint16_t port, const std::string& request) {
    namespace asio = boost::asio;
    static asio::io_context io{1};
    boost::system::error_code outcome;
    const auto done = [&](boost::system::error_code error, auto...) { outcome = error; };
    const auto await = [] {
        io.restart();
        io.run();
    };
    asio::ip::tcp::socket socket{io};
    socket.async_connect({asio::ip::address_v4::loopback(), port}, done);
    await();
    assert(!outcome);
    asio::async_write(socket, asio::buffer(request), done);
    await();
    socket.shutdown(asio::ip::tcp::socket::shutdown_send, outcome);
    std::string response;
    asio::async_read(socket, asio::dynamic_buffer(response), done);
    await();
    return response;
}

std::string request_of(std::string_view line, const std::string& session) {
    const std::string_view method = test::take_until(line, " ");
    std::string path{test::take_until(line, " ")};
    if (const std::size_t at = path.find('$'); at != std::string::npos) {
        path.replace(at, 1, session);
    }
    return fmt::format(
        "{} /v1/{} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer secret\r\n"
        "Content-Length: {}\r\n\r\n{}",
        method, path, line.size(), line);
}

void check_response(std::string_view response) {
    const std::string_view header = test::take_until(response, "\r\n\r\n");
    assert(!header.starts_with("HTTP/1.1 5"));
    if (header.find("application/json") != std::string_view::npos && !response.empty()) {
        assert(nlohmann::json::parse(response).contains("error") !=
               header.starts_with("HTTP/1.1 2"));
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr int most_calls = 8;
    static const server::Host host = start_host();
    static std::uint64_t inputs = 0;
    const std::string session = std::to_string(++inputs);
    std::string_view text{reinterpret_cast<const char*>(data), size};
    for (int call = 0; call < most_calls && !text.empty(); ++call) {
        check_response(response_to(host.admin_address()->port,
                                   request_of(test::take_until(text, "\n"), session)));
    }
    return 0;
}
