// Shows a page any moment of a recording that it asks for.

#include <cassert>
#include <cmath>

#include <nlohmann/json.hpp>

#include "server/http/json_number.hpp"
#include "tools/viewer/relay/game_messages.hpp"
#include "tools/viewer/relay/navmesh_feed.hpp"
#include "tools/viewer/relay/relays.hpp"
#include "tools/viewer/relay/replay_game.hpp"

namespace footfall::viewer {
namespace {

/// A game, and the handle that owns it.
struct Reel {
    Reel(recording::Playback playback, const Scene& scene, const ReplayScan* scan) {
        auto made = std::make_unique<ReplayGame>(std::move(playback), scene, scan);
        game = made.get();
        client.reset(capi::make_client(std::move(made), page_options));
    }

    ReplayGame* game = nullptr;
    ClientHandle client{nullptr, footfall_close};
};

/// Whether a ghost would be hidden in the replayed player.
bool look_alike(const FootfallPlayer& a, const FootfallPlayer& b) {
    return a.position.x == b.position.x && a.position.y == b.position.y &&
           a.position.z == b.position.z && a.yaw == b.yaw && a.state == b.state;
}

Json command_json(const Command& command) {
    return {{"right", command.right / double{Command::units_per_move}},
            {"forward", command.forward / double{Command::units_per_move}},
            {"yaw", command.yaw / double{Command::units_per_degree}},
            {"pitch", command.pitch / double{Command::units_per_degree}},
            {"buttons", command.pressed | command.held}};
}

class ReplayRelay final : public Relay {
public:
    ReplayRelay(Page& page, std::shared_ptr<const ReplayScan> scan, recording::Playback replayed,
                recording::Playback recorded, std::shared_ptr<nav::MeshCache> meshes)
        : page_{page},
          scan_{std::move(scan)},
          replayed_{std::move(replayed), scan_->source().scene, scan_.get()},
          recorded_{std::move(recorded), scan_->source().recording.scene(), nullptr},
          navmesh_{std::move(meshes)} {
        page_.send_text(hello_message("recording", scan_->source().title));
        send_level(page_, replayed_.client.get());
    }

    void receive(std::string_view text) override {
        const auto message = nlohmann::json::parse(text);
        if (message.at("type") == "survey") {
            page_.send_text(scan_->message(http::natural_in<PlayerId>(message.at("player"))));
            return;
        }
        if (message.at("type") == "navmesh") {
            navmesh_.ask(*replayed_.client);
            return;
        }
        auto frame = frame_at(message.at("tick"), http::natural_in<PlayerId>(message.at("player")),
                              message.value("inspect", false));
        page_.send_text(frame ? std::move(*frame) : failure_message(frame.error().message));
    }

    void poll() override { navmesh_.poll(page_); }

private:
    Result<std::string> frame_at(double asked, PlayerId player, bool inspect) {
        const recording::TickRange ticks = scan_->source().recording.ticks();
        const double tick =
            std::clamp(asked, static_cast<double>(ticks.first), static_cast<double>(ticks.end - 1));
        if (const auto whole = static_cast<std::uint64_t>(tick);
            scan_->source().recording.next_kept(whole) != whole) {
            return gap_frame(whole);
        }
        if (const auto shown = replayed_.game->show(tick); !shown) {
            return fail(shown.error());
        }
        Json::array_t events;
        append_events(events, replayed_.client.get());
        Json frame = frame_json(replayed_.client.get(), replayed_.game->tick(), std::move(events));
        if (const auto command = replayed_.game->command_of(player)) {
            frame["command"] = command_json(*command);
        }
        const Scene& scene = scan_->source().scene;
        if (const Player* found = find_player(replayed_.game->world(), player); found && inspect) {
            frame["inspected"] = inspected_json(*found, scene);
        }
        if (scene.script) {
            frame["game"] = game_json(*replayed_.client);
        }
        frame["recent"] = scan_->recent(replayed_.game->tick());
        if (scan_->diverged_by(replayed_.game->tick())) {
            if (const auto shown = recorded_.game->show(tick); !shown) {
                return fail(shown.error());
            }
            frame["ghosts"] = ghosts();
        }
        return text_of(frame);
    }

    /// Nothing is known of a tick that the writer lost, so only the fixed level is shown.
    std::string gap_frame(std::uint64_t tick) const {
        Json frame = frame_json(replayed_.client.get(), tick, {});
        for (const char* list : {"players", "projectiles", "platforms", "props", "recent"}) {
            frame[list] = Json::array();
        }
        return text_of(frame);
    }

    Json::array_t ghosts() const {
        const FootfallClient* recorded = recorded_.client.get();
        const auto status = get<FootfallStatus>(footfall_get_status, recorded);
        Json::array_t list;
        for (std::uint32_t index = 0; index < status.player_count; ++index) {
            const auto ghost = get<FootfallPlayer>(footfall_get_player, recorded, index);
            FootfallPlayer now{.size = sizeof now};
            if (footfall_find_player(replayed_.client.get(), ghost.id, &now) != FOOTFALL_OK ||
                !look_alike(ghost, now)) {
                list.push_back(player_json(recorded, ghost));
            }
        }
        return list;
    }

    Page& page_;
    std::shared_ptr<const ReplayScan> scan_;
    Reel replayed_;
    Reel recorded_;
    NavmeshFeed navmesh_;
};

class BrokenRelay final : public Relay {
public:
    BrokenRelay(Page& page, const Error& error) { page.send_text(failure_message(error.message)); }
    void receive(std::string_view /*message*/) override {}
};

}  // namespace

WebServer::RelayMaker relays_for(RecordingSource source) {
    assert(source.recording.ticks().size() > 0);
    const auto scan = std::make_shared<const ReplayScan>(std::move(source));
    return [scan,
            meshes = std::make_shared<nav::MeshCache>()](Page& page) -> std::unique_ptr<Relay> {
        const RecordingSource& opened = scan->source();
        auto replayed = recording::Playback::replayed(opened.recording, opened.scene);
        auto recorded = recording::Playback::as_recorded(opened.recording);
        if (!replayed || !recorded) {
            return std::make_unique<BrokenRelay>(page, (replayed ? recorded : replayed).error());
        }
        return std::make_unique<ReplayRelay>(page, scan, std::move(*replayed), std::move(*recorded),
                                             meshes);
    };
}

WebServer::RelayMaker relays_for(BrokenSource source) {
    return [source = std::move(source)](Page& page) {
        return std::make_unique<BrokenRelay>(page, source.error);
    };
}

}  // namespace footfall::viewer
