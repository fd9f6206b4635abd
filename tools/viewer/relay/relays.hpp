#pragma once

#include "tools/viewer/http/web_server.hpp"
#include "tools/viewer/viewer.hpp"

namespace footfall::viewer {

/// A relay whose page may play a local world.
class WorldRelay : public Relay {
public:
    /// Goes on with that world under an edited scene.
    virtual void reload(const Scene& scene) = 0;
};

WebServer::RelayMaker relays_for(ServerSource source);
WebServer::RelayMaker relays_for(LocalSource source);
WebServer::RelayMaker relays_for(RecordingSource source);
WebServer::RelayMaker relays_for(BrokenSource source);

}  // namespace footfall::viewer
