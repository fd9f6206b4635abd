#include "server/http/request.hpp"

#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "server/http/endpoint.hpp"

namespace footfall::http {
namespace {

/// Asio throws where it cannot get a descriptor for its own use, so every failure is thrown.
Response round_trip(const transport::Address& server, const Request& request,
                    std::chrono::milliseconds timeout) {
    namespace web = boost::beast::http;
    using boost::asio::ip::tcp;

    web::request<web::string_body> message{web::string_to_verb(request.method), request.target, 11,
                                           request.json};
    message.set(web::field::host, to_string(server));
    if (!request.json.empty()) {
        message.set(web::field::content_type, "application/json");
    }
    message.keep_alive(false);
    message.prepare_payload();
    boost::beast::flat_buffer buffer{max_response_bytes};
    web::response_parser<web::string_body> parser;
    parser.body_limit(max_response_bytes);

    // Only Asio's asynchronous calls can be given a time limit.
    boost::asio::io_context io{1};
    tcp::socket socket{io};
    boost::system::error_code outcome;
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    const auto done = [&](boost::system::error_code error, auto...) { outcome = error; };
    const auto await = [&] {
        outcome = boost::asio::error::timed_out;
        io.restart();
        io.run_until(deadline);
        if (outcome) {
            throw boost::system::system_error{outcome};
        }
    };
    socket.async_connect(to_endpoint<tcp>(server), done);
    await();
    web::async_write(socket, message, done);
    await();
    web::async_read(socket, buffer, parser, done);
    await();
    return {parser.get().result_int(), std::move(parser.get().body()),
            std::string{parser.get()[web::field::content_type]}};
}

}  // namespace

Result<Response> request(const transport::Address& server, const Request& request,
                         std::chrono::milliseconds timeout) try {
    return round_trip(server, request, timeout);
} catch (const boost::system::system_error& error) {
    return fail("http://" + to_string(server) + request.target + ": " + error.code().message());
}

std::vector<transport::Address> addresses_of(const std::string& host, std::uint16_t port) {
    using Resolver = boost::asio::ip::tcp::resolver;
    boost::asio::io_context io{1};
    boost::system::error_code ignored;
    std::vector<transport::Address> addresses;
    for (const auto& entry :
         Resolver{io}.resolve(host, std::to_string(port), Resolver::numeric_service, ignored)) {
        addresses.push_back(to_address(entry.endpoint()));
    }
    return addresses;
}

}  // namespace footfall::http
