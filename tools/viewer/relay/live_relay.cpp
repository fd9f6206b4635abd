// Plays or spectates for a page, as an ordinary user of the C API.

#include <chrono>
#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include "proto/scene/level_file.hpp"
#include "sim/state/surfaces.hpp"
#include "tools/lib/cli/log.hpp"
#include "tools/viewer/relay/messages.hpp"
#include "tools/viewer/relay/navmesh_feed.hpp"
#include "tools/viewer/relay/relays.hpp"

namespace footfall::viewer {
namespace {

/// A page that asks for no frame, such as a hidden one, is kept connected, and then made to stand.
constexpr double self_update_seconds = 0.04;
constexpr double stand_still_seconds = 1;
/// Events beyond this that wait for a frame are dropped.
constexpr std::size_t max_waiting_events = 4096;

using Opener = std::function<FootfallResult(bool spectate, FootfallClient** client)>;

double steady_seconds() {
    return std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}
        .count();
}

/// Turns the times of the page's frames into ours. They are evenly spaced where their arrivals are
/// not, so a picture sampled at them moves smoothly.
class PageClock {
public:
    double ours(double theirs, double arrival) {
        const double error = arrival - theirs - offset_;
        offset_ += std::fabs(error) > 0.05 ? error : 0.02 * error;
        return theirs + offset_;
    }

private:
    double offset_ = 0;
};

void log_line(void* /*context*/, FootfallLogLevel level, const char* message) {
    cli::log_message(level == FOOTFALL_LOG_INFO ? cli::LogLevel::info : cli::LogLevel::warning,
                     message);
}

/// Calls `use` with the scene as the C API takes it.
FootfallResult as_local_world(const Scene& scene, const auto& use) {
    const std::vector<std::uint8_t> cooked = codec::encode_level_file(*scene.level);
    std::vector<FootfallSetting> settings;
    for (const TuningKey& key : tuning_keys()) {
        // The names are string literals, so each ends in a zero.
        settings.push_back({&key.name.front(), value_of(key, scene.tuning)});
    }
    const std::vector<std::string> surface_names = surface_key_names(scene.tuning);
    for (const std::string& key : surface_names) {
        settings.push_back({key.c_str(), value_named(key, scene.tuning).value_or(1)});
    }
    std::vector<FootfallScriptFile> scripts;
    for (const ScriptFile& file :
         scene.script ? scene.script->files : std::span<const ScriptFile>{}) {
        scripts.push_back({file.name.c_str(), file.text.c_str()});
    }
    const FootfallLocalWorld world{.size = sizeof world,
                                   .tick_rate = scene.tick_rate,
                                   .cooked_level = cooked.data(),
                                   .cooked_level_size = cooked.size(),
                                   .settings = settings.data(),
                                   .setting_count = settings.size(),
                                   .rules = scene.tuning.rules.version(),
                                   .script_count = static_cast<std::uint32_t>(scripts.size()),
                                   .scripts = scripts.data()};
    return use(world);
}

Opener opener_of(Scene scene) {
    return [scene = std::move(scene)](bool /*spectate*/, FootfallClient** client) {
        return as_local_world(scene, [&](const FootfallLocalWorld& world) {
            FootfallOptions options = page_options;
            options.log = log_line;
            return footfall_open_local(&options, &world, client);
        });
    };
}

class LiveRelay final : public WorldRelay {
public:
    LiveRelay(Page& page, std::string hello, Opener open) : page_{page}, open_{std::move(open)} {
        page_.send_text(std::move(hello));
    }

    void receive(std::string_view text) override {
        const auto message = nlohmann::json::parse(text);
        if (message.at("type") == "join") {
            join(message.at("spectate"));
        } else if (client_ && message.at("type") == "navmesh") {
            navmesh_.ask(*client_);
        } else if (client_) {
            take_input(message);
        }
    }

    void poll() override {
        navmesh_.poll(page_);
        const double now = steady_seconds();
        if (client_ && now - heard_at_ > stand_still_seconds) {
            const FootfallInput still{.size = sizeof still, .yaw = yaw_};
            footfall_set_input(client_.get(), &still);
        }
        if (client_ && now - heard_at_ > self_update_seconds) {
            update(now);
        }
    }

    void reload(const Scene& scene) override {
        open_ = opener_of(scene);
        const auto reload_client = [&](const FootfallLocalWorld& world) {
            return footfall_reload_local(client_.get(), &world);
        };
        if (client_ && as_local_world(scene, reload_client) != FOOTFALL_OK) {
            page_.send_text(failure_message(footfall_last_error()));
        }
    }

private:
    void join(bool spectate) {
        client_.reset();
        sent_version_ = 0;
        FootfallClient* client = nullptr;
        if (open_(spectate, &client) != FOOTFALL_OK) {
            page_.send_text(failure_message(footfall_last_error()));
        }
        client_.reset(client);
        if (client_) {
            navmesh_.guide_npcs(*client_);
        }
    }

    void take_input(const nlohmann::json& message) {
        const FootfallInput input{.size = sizeof input,
                                  .right = message.at("right"),
                                  .forward = message.at("forward"),
                                  .yaw = message.at("yaw"),
                                  .pitch = message.at("pitch"),
                                  .held = message.at("held"),
                                  .pressed = message.at("pressed")};
        if (footfall_set_input(client_.get(), &input) == FOOTFALL_OK) {
            yaw_ = input.yaw;
        }
        heard_at_ = steady_seconds();
        if (update(clock_.ours(message.at("seconds"), heard_at_))) {
            send_frame();
        }
    }

    /// False once the game is over.
    bool update(double seconds) {
        updated_at_ = std::max(updated_at_, seconds);
        if (footfall_update(client_.get(), updated_at_) != FOOTFALL_OK) {
            page_.send_text(failure_message(footfall_last_error()));
            client_.reset();
            return false;
        }
        if (events_.size() < max_waiting_events) {
            append_events(events_, client_.get());
        }
        return true;
    }

    void send_frame() {
        const auto status = get<FootfallStatus>(footfall_get_status, client_.get());
        if (status.phase == FOOTFALL_PHASE_PLAYING &&
            std::exchange(sent_version_, status.scene_version) != status.scene_version) {
            navmesh_.cancel();
            send_level(page_, client_.get());
        }
        page_.send_text(
            text_of(frame_json(client_.get(), status.tick, std::exchange(events_, {}))));
    }

    Page& page_;
    Opener open_;
    ClientHandle client_{nullptr, footfall_close};
    NavmeshFeed navmesh_{std::make_shared<nav::MeshCache>()};
    PageClock clock_;
    double heard_at_ = 0;
    double updated_at_ = 0;
    float yaw_ = 0;
    std::uint32_t sent_version_ = 0;
    Json::array_t events_;
};

FootfallResult join_server(const ServerSource& source, bool spectate, FootfallClient** client) {
    const std::string server = to_string(source.server);
    const std::string key = transport::to_hex(source.key);
    const FootfallGrant grant{.size = sizeof grant,
                              .spectator = spectate,
                              .servers = server.c_str(),
                              .session = source.session.c_str(),
                              .name = source.name.c_str(),
                              .key = key.data(),
                              .key_size = key.size()};
    std::array<std::uint8_t, FOOTFALL_TOKEN_SIZE> token{};
    FootfallOptions options = page_options;
    options.log = log_line;
    const FootfallResult minted = footfall_mint_token(&grant, token.data(), token.size());
    return minted != FOOTFALL_OK ? minted
                                 : footfall_connect(&options, token.data(), token.size(), client);
}

}  // namespace

WebServer::RelayMaker relays_for(ServerSource source) {
    return [source = std::move(source)](Page& page) {
        const std::string title = source.session + " on " + to_string(source.server);
        return std::make_unique<LiveRelay>(
            page, hello_message("server", title, source.spectate),
            [source](bool spectate, auto client) { return join_server(source, spectate, client); });
    };
}

WebServer::RelayMaker relays_for(LocalSource source) {
    return [source = std::move(source)](Page& page) {
        return std::make_unique<LiveRelay>(page, hello_message("local", source.title),
                                           opener_of(source.scene));
    };
}

}  // namespace footfall::viewer
