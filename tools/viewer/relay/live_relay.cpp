// Plays or spectates for a page, as a user of the C API.

#include <chrono>
#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include "client/capi/handle.hpp"
#include "server/http/json_number.hpp"
#include "tools/lib/cli/log.hpp"
#include "tools/viewer/relay/game_messages.hpp"
#include "tools/viewer/relay/navmesh_feed.hpp"
#include "tools/viewer/relay/opening.hpp"
#include "tools/viewer/relay/page_names.hpp"
#include "tools/viewer/relay/relays.hpp"

namespace footfall::viewer {
namespace {

/// A page that asks for no frame, such as a hidden one, is kept connected, and then made to stand.
constexpr double self_update_seconds = 0.04;
constexpr double stand_still_seconds = 1;
/// Events, or lines of the log, beyond this that wait for a frame are dropped.
constexpr std::size_t max_waiting_events = 4096;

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

FootfallVec3 vector_in(const nlohmann::json& numbers) {
    return {numbers.at(0), numbers.at(1), numbers.at(2)};
}

/// Its text stays in `given`. A list's items are to follow it.
FootfallValue message_value(const char* name, const nlohmann::json& given) {
    if (given.is_string()) {
        return {.name = name,
                .type = FOOTFALL_TYPE_TEXT,
                .text = given.get_ref<const std::string&>().c_str()};
    }
    if (given.is_array()) {
        return {.name = name,
                .type = FOOTFALL_TYPE_LIST,
                .count = static_cast<std::uint32_t>(given.size())};
    }
    if (given.is_boolean()) {
        return {.name = name, .type = FOOTFALL_TYPE_BOOL, .integer = given.get<bool>()};
    }
    if (given.is_number_integer() && std::abs(given.get<double>()) < 0x1p63) {
        return {.name = name, .type = FOOTFALL_TYPE_INT, .integer = given};
    }
    return {.name = name, .type = FOOTFALL_TYPE_NUMBER, .number = given};
}

void append_value(std::vector<FootfallValue>& values, const char* name,
                  const nlohmann::json& given) {
    values.push_back(message_value(name, given));
    for (std::size_t i = 0; given.is_array() && i < given.size(); ++i) {
        append_value(values, nullptr, given[i]);
    }
}

class LiveRelay final : public WorldRelay {
public:
    LiveRelay(Page& page, LocalSource local) : page_{page}, local_{std::move(local)} {
        page_.send_text(hello_message("local", local_->title));
    }

    LiveRelay(Page& page, ServerSource server, std::shared_ptr<const std::string> name)
        : page_{page}, server_{std::move(server)}, name_{std::move(name)} {
        server_.name = *name_;
        page_.send_text(hello_message("server", server_.title, server_.spectate));
    }

    void receive(std::string_view text) override {
        const auto message = nlohmann::json::parse(text);
        const std::string type = message.at("type");
        if (type == "join") {
            join(message.at("spectate"));
        } else if (client_ && type == "navmesh") {
            navmesh_.ask(*client_);
        } else if (client_ && type == "message") {
            send_to_script(message.at("name"), message.at("fields"));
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
        local_.value().scene = scene;
        events_.clear();
        log_.clear();
        if (client_ && reload_world(scene, client_.get()) != FOOTFALL_OK) {
            page_.send_text(failure_message(footfall_last_error()));
        }
    }

private:
    static void hear_log(void* context, FootfallLogLevel level, const char* message) {
        auto& relay = *static_cast<LiveRelay*>(context);
        cli::log_message(level == FOOTFALL_LOG_INFO ? cli::LogLevel::info : cli::LogLevel::warning,
                         message);
        // A connection's only error is its end, which the page is told of as a failure.
        if (level == FOOTFALL_LOG_WARNING || (level == FOOTFALL_LOG_ERROR && relay.local_)) {
            relay.tell(level == FOOTFALL_LOG_ERROR ? "error" : "warning", message);
        }
    }

    void tell(std::string_view level, std::string_view text) {
        if (log_.size() < max_waiting_events) {
            log_.push_back({{"level", level}, {"text", text}});
        }
    }

    void join(bool spectate) {
        client_.reset();
        sent_version_ = 0;
        errors_told_ = 0;
        events_.clear();
        log_.clear();
        page_.send_text(text_of(Json{{"type", "joining"}}));
        FootfallOptions options = page_options;
        options.log = hear_log;
        options.log_context = this;
        server_.spectate = spectate;
        FootfallClient* client = nullptr;
        if ((local_ ? open_world(local_->scene, options, &client)
                    : join_server(server_, options, &client)) != FOOTFALL_OK) {
            page_.send_text(failure_message(footfall_last_error()));
        }
        client_.reset(client);
        if (client_) {
            navmesh_.guide_npcs(*client_);
        }
    }

    void send_to_script(const std::string& name, const nlohmann::json& fields) {
        std::vector<FootfallValue> values;
        for (const auto& [key, given] : fields.get_ref<const nlohmann::json::object_t&>()) {
            append_value(values, key.c_str(), given);
        }
        if (footfall_send_message(client_.get(), name.c_str(), values.data(), values.size()) !=
            FOOTFALL_OK) {
            tell("warning", footfall_last_error());
        }
    }

    void take_input(const nlohmann::json& message) {
        FootfallInput input{.size = sizeof input,
                            .right = message.at("right"),
                            .forward = message.at("forward"),
                            .yaw = message.at("yaw"),
                            .pitch = message.at("pitch"),
                            .held = http::natural_in<std::uint32_t>(message.at("held")),
                            .pressed = http::natural_in<std::uint32_t>(message.at("pressed"))};
        FootfallAim aim{.size = sizeof aim};
        if (message.contains("sight")) {
            const FootfallVec3 camera = vector_in(message["sight"].at("from"));
            const FootfallVec3 direction = vector_in(message["sight"].at("along"));
            // With no own player, this leaves the input as it is.
            footfall_aim(client_.get(), &camera, &direction, &input, &aim);
        }
        if (footfall_set_input(client_.get(), &input) == FOOTFALL_OK) {
            yaw_ = input.yaw;
        }
        heard_at_ = steady_seconds();
        if (update(clock_.ours(message.at("seconds"), heard_at_))) {
            send_frame(aim.player, message.value("inspect", false));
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
        const auto status = get<FootfallStatus>(footfall_get_status, client_.get());
        if (local_ || status.phase == FOOTFALL_PHASE_CONNECTING ||
            std::exchange(bytes_received_, status.bytes_received) != status.bytes_received) {
            received_at_ = updated_at_;
        }
        if (events_.size() < max_waiting_events) {
            append_events(events_, client_.get());
        }
        return true;
    }

    void send_frame(PlayerId aimed_at, bool inspect) {
        const auto status = get<FootfallStatus>(footfall_get_status, client_.get());
        const bool playing = status.phase == FOOTFALL_PHASE_PLAYING;
        if (playing && std::exchange(sent_version_, status.scene_version) != status.scene_version) {
            navmesh_.cancel();
            send_level(page_, client_.get());
        }
        Json frame = frame_json(client_.get(), status.tick, std::exchange(events_, {}));
        frame["silence"] = updated_at_ - received_at_;
        frame["aimedAt"] = aimed_at;
        if (playing) {
            add_game(frame, status.own_id, inspect);
        }
        page_.send_text(text_of(frame));
    }

    void add_game(Json& frame, PlayerId own, bool inspect) {
        const client::View& view = client_->game->view();
        Allegiance reader{.player = own};
        if (const auto found = std::ranges::find(view.players, own, &Avatar::id);
            found != view.players.end()) {
            reader.team = found->team;
            if (local_) {
                frame["players"][found - view.players.begin()]["name"] = local_->name;
            }
        }
        if (client_->scene().script) {
            frame["game"] = game_json(*client_, local_ ? std::nullopt : std::optional{reader});
        }
        frame["staysDead"] = view.own && view.own->respawn_held;
        if (view.own && inspect) {
            frame["inspected"] = inspected_json(*view.own, client_->scene());
        }
        if (server_.script_errors) {
            for (const std::string& line : server_.script_errors->after(errors_told_)) {
                tell("error", line);
                ++errors_told_;
            }
        }
        frame["log"] = std::exchange(log_, {});
    }

    Page& page_;
    std::optional<LocalSource> local_;  ///< Without one, the page joins `server_`.
    ServerSource server_;
    std::shared_ptr<const std::string> name_;
    ClientHandle client_{nullptr, footfall_close};
    NavmeshFeed navmesh_{std::make_shared<nav::MeshCache>()};
    PageClock clock_;
    double heard_at_ = 0;  ///< From the page.
    double updated_at_ = 0;
    double received_at_ = 0;  ///< From the server.
    std::uint64_t bytes_received_ = 0;
    float yaw_ = 0;
    std::uint32_t sent_version_ = 0;
    std::size_t errors_told_ = 0;
    Json::array_t events_;
    Json::array_t log_;
};

}  // namespace

WebServer::RelayMaker relays_for(ServerSource source) {
    if (source.title.empty()) {
        source.title = source.session + " on " + to_string(source.server);
    }
    const auto names = std::make_shared<PageNames>(source.name);
    return [names, source = std::move(source)](Page& page) {
        return std::make_unique<LiveRelay>(page, source, names->take());
    };
}

WebServer::RelayMaker relays_for(LocalSource source) {
    return [source = std::move(source)](Page& page) {
        return std::make_unique<LiveRelay>(page, source);
    };
}

}  // namespace footfall::viewer
