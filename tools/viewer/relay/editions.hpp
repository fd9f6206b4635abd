#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "tools/viewer/http/web_server.hpp"
#include "tools/viewer/viewer.hpp"

namespace footfall::viewer {

/// The viewer's source, which `view --watch` replaces from another thread than the pages'.
class Editions {
public:
    explicit Editions(Source source) { publish(std::move(source)); }

    /// An error keeps the last source, and is shown until the next.
    void publish(Result<Source> source);

    /// It follows each later edition. This object must outlive it.
    std::unique_ptr<Relay> relay_for(Page& page) const;

private:
    struct Edition {
        std::uint64_t number = 0;
        WebServer::RelayMaker make_relay;
        std::optional<Scene> local_scene;
        std::string problem;
    };

    class Follower;

    std::shared_ptr<const Edition> latest() const;

    mutable std::mutex mutex_;
    std::shared_ptr<const Edition> latest_ = std::make_shared<const Edition>();
};

}  // namespace footfall::viewer
