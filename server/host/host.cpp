#include "server/host/host.hpp"

#include <csignal>
#include <ctime>
#include <utility>

#include <spdlog/spdlog.h>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include "proto/recording/recorder.hpp"
#include "server/host/admin.hpp"
#include "server/host/agones.hpp"
#include "server/host/event_log.hpp"
#include "server/host/port.hpp"
#include "server/host/record_folder.hpp"
#include "server/host/workers.hpp"

namespace footfall {
namespace {

constexpr std::chrono::milliseconds upkeep_interval{100};
constexpr std::chrono::seconds status_timeout{1};

std::int64_t unix_seconds() {
    return std::time(nullptr);
}

void add_totals(SessionStats& total, const SessionStats& more) {
    total.snapshots += more.snapshots;
    total.bad_payloads += more.bad_payloads;
    total.late_commands += more.late_commands;
    total.missing_commands += more.missing_commands;
    total.repeated_commands += more.repeated_commands;
    total.packed_players += more.packed_players;
    total.packed_player_bits += more.packed_player_bits;
}

}  // namespace

/// The network thread owns the port's reading end and the hub. Other threads post to it.
class Host::Engine final : HubEvents {
public:
    explicit Engine(HostOptions options)
        : options_{std::move(options)}, hub_{options_.hub, *this} {}

    ~Engine() {
        post([this] { stop(); });
        wait();
    }

    Result<> open(const Scene& scene) {
        auto port = Port::open(io_, options_.listen);
        if (!port) {
            return fail(port.error());
        }
        port_ = std::move(*port);
        out_.emplace(port_->socket());
        workers_.emplace(options_.workers, port_->socket());
        venue_ = {scene, host_scene(scene)};
        return open_admin().and_then([this] { return open_recordings(); }).map([this] { begin(); });
    }

    template <class Action>
    void post(Action action) {
        boost::asio::post(io_, std::move(action));
    }

    const HostStatus& wait() {
        if (thread_.joinable()) {
            thread_.join();
        }
        return last_status_;
    }

    std::optional<HostStatus> ask_status(Detail detail) {
        if (io_.stopped()) {
            return std::nullopt;
        }
        const auto answer = std::make_shared<std::promise<HostStatus>>();
        auto future = answer->get_future();
        post([this, answer, detail] { answer->set_value(status(detail)); });
        if (future.wait_for(status_timeout) != std::future_status::ready) {
            return std::nullopt;
        }
        return future.get();
    }

    void drain() {
        if (hub_.draining()) {
            return;
        }
        hub_.drain();
        if (hub_.counts().players == 0) {
            stop();
            return;
        }
        spdlog::info("draining: admitting nobody, and giving {} players up to {} s",
                     hub_.counts().players,
                     std::chrono::duration<double>{options_.drain_timeout}.count());
        stop_after(drain_timer_, options_.drain_timeout);
    }

    void stop() {
        hub_.shut_down(*out_);
        out_->flush();
        io_.stop();
    }

    transport::Address address() const { return port_->socket().address; }
    std::optional<transport::Address> admin_address() const { return admin_address_; }

private:
    Result<> open_admin() {
        if (!options_.admin) {
            return {};
        }
        auto admin = http::Server::start(*options_.admin, [this](std::string_view path) {
            return answer_admin(path, [this](Detail detail) { return ask_status(detail); });
        });
        if (!admin) {
            return fail(admin.error());
        }
        admin_ = std::move(*admin);
        admin_address_ = admin_->address();
        return {};
    }

    Result<> open_recordings() {
        if (options_.record_folder.empty()) {
            return {};
        }
        auto folder = RecordFolder::open(options_.record_folder, options_.record_limit_bytes);
        if (!folder) {
            return fail(folder.error());
        }
        recordings_ = std::move(*folder);
        venue_.level_chunk = recording::level_chunk(*venue_.scene.level);
        if (options_.resume) {
            for (RoomPlan& plan :
                 recordings_->interrupted_sessions(venue_, options_.hub.max_sessions)) {
                hub_.start(completed(std::move(plan)), to_transport_time(HostClock::now()));
            }
        }
        recordings_->prune();
        return {};
    }

    void begin() {
        port_->listen([this](ReceiveBatch& batch, std::size_t count) { receive(batch, count); });
        if (options_.duration) {
            stop_after(duration_timer_, *options_.duration);
        }
        if (options_.handle_signals) {
            signals_.add(SIGTERM);
            signals_.add(SIGINT);
            await_signal();
        }
        if (options_.agones_port) {
            agones_.emplace(AgonesLink::on_loopback(*options_.agones_port), agones_view());
        }
        thread_ = std::thread{[this] { run(); }};
    }

    AgonesLink::Server agones_view() {
        const auto set_addresses = [this](std::vector<transport::Address> addresses) {
            const auto& given = options_.hub.public_addresses;
            addresses.insert(addresses.end(), given.begin(), given.end());
            post([this, addresses] { hub_.set_public_addresses(addresses); });
        };
        return {.status = [this](Detail detail) { return ask_status(detail); },
                .set_public_addresses = set_addresses,
                .finish = [this] { post([this] { drain(); }); },
                .max_sessions = options_.hub.max_sessions,
                .max_players = options_.hub.max_sessions * options_.hub.max_players};
    }

    void run() {
        io_.run();
        workers_->stop();
        if (recordings_) {
            recordings_->flush();
        }
        log_.summarise();
        last_status_ = status(Detail::totals);
        admin_.reset();
        // Last, because Agones may delete the pod as soon as it hears.
        agones_.reset();
    }

    void await_signal() {
        signals_.async_wait([this](boost::system::error_code error, int) {
            if (error) {
                return;
            }
            if (hub_.draining()) {
                stop();
            } else {
                drain();
                await_signal();
            }
        });
    }

    void stop_after(boost::asio::steady_timer& timer, std::chrono::milliseconds delay) {
        timer.expires_after(delay);
        timer.async_wait([this](boost::system::error_code) { stop(); });
    }

    void receive(ReceiveBatch& batch, std::size_t count) {
        const transport::Time now = to_transport_time(HostClock::now());
        const std::int64_t calendar = unix_seconds();
        for (std::size_t i = 0; i < count; ++i) {
            hub_.receive(batch.route(i), batch.bytes(i), now, calendar, *out_);
        }
        out_->flush();
        schedule_upkeep();
    }

    /// An idle server has no timer running, and so never wakes.
    void schedule_upkeep() {
        if (upkeep_scheduled_ || (hub_.idle() && log_.idle())) {
            return;
        }
        upkeep_scheduled_ = true;
        upkeep_timer_.expires_after(upkeep_interval);
        upkeep_timer_.async_wait([this](boost::system::error_code) {
            upkeep_scheduled_ = false;
            const transport::Time now = to_transport_time(HostClock::now());
            hub_.update(now, unix_seconds(), *out_);
            out_->flush();
            log_.update(now);
            if (hub_.draining() && hub_.counts().players == 0) {
                stop();
            }
            schedule_upkeep();
        });
    }

    HostStatus status(Detail detail) const {
        HostStatus status{
            .draining = hub_.draining(),
            .uptime_seconds = std::chrono::duration<double>{HostClock::now() - began_}.count(),
            .cpu_seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
            .hub = hub_.counts(),
            .play = ended_sessions_,
            .received = port_->received(),
            .sent = out_->traffic()};
        workers_->add_figures_to(status);
        if (recordings_) {
            const archive::WriterCounts counts = recordings_->counts();
            status.recorded_bytes = counts.bytes_written;
            status.recording_errors = counts.errors;
        }
        for (const auto& [name, session] : hub_.sessions()) {
            const RoomProgress progress = session.room->progress();
            add_totals(status.play, progress.stats);
            status.sessions.push_back({name, progress.tick, session.room->tick_rate(),
                                       session.players.size(), session.spectators.size(),
                                       workers_->worker_of(*session.room)});
            if (detail == Detail::connections) {
                status.sessions.back().connections = session.room->inspect();
            }
        }
        return status;
    }

    RoomPlan completed(RoomPlan plan) {
        plan.description.started_at = unix_seconds();
        plan.session = options_.session;
        plan.sink = recordings_ ? recordings_->create(plan.description) : nullptr;
        return plan;
    }

    RoomPlan plan(const std::string& session) override {
        return completed({.venue = venue_,
                          .description = {session, options_.level_name},
                          .seed = options_.seed.value_or(transport::random_u64())});
    }

    void started(const std::shared_ptr<Room>& room) override {
        workers_->add(room);
        log_.session_started(room->name(), workers_->worker_of(*room));
    }

    void ended(const std::shared_ptr<Room>& room) override {
        workers_->remove(*room);
        const RoomProgress progress = room->progress();
        add_totals(ended_sessions_, progress.stats);
        log_.session_ended(room->name(), progress.tick);
    }

    void joined(const transport::Identity& identity, const transport::Address& from) override {
        log_.joined(identity, from);
    }

    void left(const transport::Identity& identity, transport::Reason reason) override {
        log_.left(identity, reason);
    }

    void refused(const transport::Address& from, transport::Reason reason) override {
        log_.refused(from, reason);
    }

    void dropped(const transport::Address& from, transport::Drop drop) override {
        log_.dropped(from, drop);
    }

    const HostOptions options_;
    HostClock::time_point began_ = HostClock::now();
    boost::asio::io_context io_{1};
    boost::asio::signal_set signals_{io_};
    boost::asio::steady_timer upkeep_timer_{io_};
    boost::asio::steady_timer duration_timer_{io_};
    boost::asio::steady_timer drain_timer_{io_};
    bool upkeep_scheduled_ = false;

    // Each of these may use those above it.
    std::unique_ptr<Port> port_;
    std::optional<SendBatch> out_;
    std::unique_ptr<RecordFolder> recordings_;
    Venue venue_;
    EventLog log_;
    Hub hub_;
    std::optional<WorkerPool> workers_;
    std::unique_ptr<http::Server> admin_;
    std::optional<AgonesLink> agones_;

    std::optional<transport::Address> admin_address_;
    SessionStats ended_sessions_;
    HostStatus last_status_;
    std::thread thread_;
};

Result<Host> Host::start(const Scene& scene, HostOptions options) {
    auto engine = std::make_unique<Engine>(std::move(options));
    if (auto opened = engine->open(scene); !opened) {
        return fail(opened.error());
    }
    return Host{std::move(engine)};
}

Host::Host(std::unique_ptr<Engine> engine) : engine_{std::move(engine)} {}
Host::Host(Host&&) noexcept = default;
Host::~Host() = default;

transport::Address Host::address() const {
    return engine_->address();
}

std::optional<transport::Address> Host::admin_address() const {
    return engine_->admin_address();
}

void Host::drain() {
    engine_->post([engine = engine_.get()] { engine->drain(); });
}

void Host::stop() {
    engine_->post([engine = engine_.get()] { engine->stop(); });
}

HostStatus Host::wait() {
    return engine_->wait();
}

std::optional<HostStatus> Host::status(Detail detail) const {
    return engine_->ask_status(detail);
}

}  // namespace footfall
