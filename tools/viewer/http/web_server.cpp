#include "tools/viewer/http/web_server.hpp"

#include <algorithm>

#include "tools/viewer/http/admission.hpp"
#include "tools/viewer/http/assets.hpp"

namespace footfall::viewer {
namespace {

http::Response asset_at(std::string_view path) {
    const auto all = assets();
    const auto asset = std::ranges::find(all, path, &Asset::path);
    if (asset == all.end()) {
        return {404, "not found\n"};
    }
    return {200, std::string{asset->body}, std::string{asset->content_type}};
}

}  // namespace

Result<std::unique_ptr<WebServer>> WebServer::start(const transport::Address& listen,
                                                    RelayMaker make_relay) {
    // Shared, because each connection takes a copy of its answer, and a maker may hold a level.
    const auto maker = std::make_shared<RelayMaker>(std::move(make_relay));
    const auto answer = [listen, maker](const http::Visit& visit) -> http::Answer {
        if (!is_own_request(visit.host, visit.origin, listen)) {
            return http::Response{403, "foreign Host or Origin\n"};
        }
        if (visit.path == "/relay") {
            return RelayMaker{[maker](Page& page) { return (*maker)(page); }};
        }
        return asset_at(visit.path);
    };
    return http::Server::start({listen, answer, request_timeout})
        .map([](std::unique_ptr<http::Server>&& server) {
            return std::make_unique<WebServer>(std::move(server));
        });
}

}  // namespace footfall::viewer
