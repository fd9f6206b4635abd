#pragma once

#include "tools/viewer/http/web_server.hpp"
#include "tools/viewer/viewer.hpp"

namespace footfall::viewer {

WebServer::RelayMaker relays_for(ServerSource source);
WebServer::RelayMaker relays_for(LocalSource source);
WebServer::RelayMaker relays_for(RecordingSource source);
WebServer::RelayMaker relays_for(BrokenSource source);

}  // namespace footfall::viewer
