#include <nlohmann/json.hpp>

#include "server/host/admin.hpp"
#include "server/http/request.hpp"
#include "tools/lib/cli/command.hpp"
#include "tools/lib/cli/log.hpp"
#include "tools/lib/cli/output.hpp"
#include "tools/lib/hosting/addresses.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::commands {
namespace {

struct HealthOptions {
    std::string admin = hosting::default_admin_address;
    bool ready = false;
};

/// So that one setting of FOOTFALL_ADMIN serves both `serve` and `health`.
transport::Address on_this_machine(transport::Address address) {
    return address.is_wildcard() ? transport::Address::v4({127, 0, 0, 1}, address.port) : address;
}

Result<cli::Exit> health(const HealthOptions& options, const cli::Context& context) {
    const auto address = hosting::flag_address("--admin", options.admin);
    if (!address) {
        return fail(address.error());
    }
    const auto response =
        http::request(on_this_machine(*address), {.target = options.ready ? "/readyz" : "/healthz"},
                      server::admin_exchange_time);
    const bool ok = response && response->status == 200;
    const std::string status =
        response ? response->body.substr(0, std::min<std::size_t>(response->body.find('\n'), 200))
                 : response.error().message;
    if (context.json) {
        nlohmann::ordered_json json;
        json["ok"] = ok;
        json["status"] = status;
        cli::print_json(json);
    } else {
        fmt::print("{}\n", io::printable(status));
    }
    return ok ? cli::Exit::success : cli::Exit::check_failed;
}

}  // namespace

cli::Command health_command() {
    auto options = std::make_shared<HealthOptions>();
    return {.name = "health",
            .summary = "Exit 0 if a server is ticking, and 1 if not",
            .details = "It asks the server's /healthz, for images that have no curl.",
            .examples = {"footfall health --admin 127.0.0.1:27501"},
            .flags = {{"--admin HOST:PORT", options->admin, "The server's HTTP address"},
                      {"--ready", options->ready, "Ask /readyz, which also fails while it drains"}},
            .run = [options](const cli::Context& context) { return health(*options, context); }};
}

}  // namespace footfall::commands
