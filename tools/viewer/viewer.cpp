#include "tools/viewer/viewer.hpp"

#include <spawn.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "tools/viewer/http/assets.hpp"
#include "tools/viewer/relay/editions.hpp"

namespace footfall::viewer {

Result<> check_built_in() {
    if (assets().empty()) {
        return fail(
            "this build has no viewer, which needs Node.js 18 or later and the npm registry. "
            "Run tools/demo --watch, or install nodejs and npm and then run "
            "cmake --preset release && cmake --build build. The .deb and the image include it");
    }
    return {};
}

Result<Viewer> Viewer::start(const transport::Address& listen, Source source) {
    if (const auto built = check_built_in(); !built) {
        return fail(built.error());
    }
    const auto editions = std::make_shared<Editions>(std::move(source));
    auto server =
        WebServer::start(listen, [editions](Page& page) { return editions->relay_for(page); });
    if (!server) {
        return fail(server.error());
    }
    return Viewer{editions, std::move(*server)};
}

Viewer::Viewer(std::shared_ptr<Editions> editions, std::unique_ptr<WebServer> server)
    : editions_{std::move(editions)}, server_{std::move(server)} {}
Viewer::~Viewer() = default;
Viewer::Viewer(Viewer&&) noexcept = default;

void Viewer::reload(Result<Source> source) {
    editions_->publish(std::move(source));
}

std::string Viewer::url() const {
    transport::Address address = server_->address();
    if (address.is_wildcard()) {
        address = transport::Address::v4({127, 0, 0, 1}, address.port);
    }
    return "http://" + to_string(address) + "/";
}

void Viewer::open_in_browser() const {
    const bool desktop =
        std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr;
    if (!desktop || isatty(STDOUT_FILENO) == 0) {
        return;
    }
    std::string program = "xdg-open";
    std::string address = url();
    const std::array<char*, 3> arguments{program.data(), address.data(), nullptr};
    // In a process group of its own, so that Ctrl-C here does not end the browser too.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    // If this fails, the printed address still serves.
    posix_spawnp(nullptr, program.c_str(), &actions, &attributes, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
}

}  // namespace footfall::viewer
