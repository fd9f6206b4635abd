#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/capi/footfall.h"
#include "client/core/client.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::capi {

struct LogLine {
    FootfallLogLevel level = FOOTFALL_LOG_INFO;
    std::string text;
};

/// What stands behind a `FootfallClient`: a connection, a local world, or the viewer's replay.
class Game {
public:
    virtual ~Game() = default;

    /// Each of its presses acts once.
    virtual void set_input(const Command& input) = 0;
    virtual Result<> send_message(const link::EncodedMessage& /*message*/) {
        return fail("a replay takes no messages");
    }

    /// `seconds` counts from 0 and never goes back. An error says why the game is over.
    virtual Result<> update(double seconds, std::vector<LogLine>& log) = 0;

    /// Null until the level is known.
    virtual const Scene* scene() const = 0;
    /// It changes when a reload replaces the scene.
    virtual std::uint32_t generation() const { return 0; }
    virtual const client::View& view() const = 0;
    virtual std::span<const snapshot::TimedEvent> events() const = 0;
    /// For one of `events`: a row of its declaration's layout, or nothing if it is built in.
    virtual ConstRow event_fields(const Event& event) const = 0;
    virtual std::span<const link::EncodedMessage> messages() const { return {}; }
    virtual std::string_view name_of(PlayerId player) const = 0;

    /// Only what the view and the events do not tell.
    virtual FootfallStatus status() const = 0;
};

/// Gives a game a handle, which `footfall_close` frees.
FootfallClient* make_client(std::unique_ptr<Game> game, const FootfallOptions& options);

Result<std::unique_ptr<Game>> make_remote_game(transport::ConnectToken token,
                                               const client::ClientOptions& options);

/// The picture a fraction `t` of the way from one world to the next.
void view_between(const World& from, const World& to, float t, const Scene& scene,
                  client::View& view);

}  // namespace footfall::capi
