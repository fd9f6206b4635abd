#include "server/host/host.hpp"

#include <atomic>
#include <csignal>
#include <ctime>
#include <utility>

#include <spdlog/spdlog.h>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/control/routes.hpp"
#include "server/host/admin.hpp"
#include "server/host/agones.hpp"
#include "server/host/port.hpp"
#include "server/host/session_launcher.hpp"
#include "server/http/server.hpp"
#include "sim/text/plural.hpp"

namespace footfall::server {
namespace {

constexpr std::chrono::milliseconds upkeep_interval{100};
constexpr std::chrono::seconds status_timeout{1};

std::int64_t unix_seconds() {
    return std::time(nullptr);
}

/// Null if nothing is to be recorded.
Result<std::unique_ptr<RecordFolder>> open_recordings(const HostOptions& options) {
    if (options.record_folder.empty()) {
        return nullptr;
    }
    return RecordFolder::open(options.record_folder, options.record_limit_bytes);
}

}  // namespace

/// The network thread owns the port's reading end and the hub. Other threads post to it.
class Host::Engine {
public:
    explicit Engine(HostOptions options) : options_{std::move(options)} {}

    ~Engine() {
        post([this] { stop(); });
        wait();
    }

    Result<> open(std::shared_ptr<const Catalogue> catalogue) {
        auto port = Port::open(io_, options_.listen);
        if (!port) {
            return fail(port.error());
        }
        port_ = std::move(*port);
        out_.emplace(port_->socket());
        return open_recordings(options_)
            .and_then([&](std::unique_ptr<RecordFolder>&& recordings) {
                launcher_ = std::make_unique<SessionLauncher>(
                    std::move(catalogue), options_, port_->socket(), std::move(recordings));
                hub_ = std::make_unique<Hub>(options_.hub, *launcher_);
                return open_admin();
            })
            .map([this] {
                launcher_->recover(*hub_);
                begin();
            });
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

    void reload_sessions() {
        for (const auto& [name, session] : hub_->sessions()) {
            launcher_->reload(*session.room);
        }
    }

    void drain() {
        if (hub_->draining()) {
            return;
        }
        hub_->drain();
        stop_if_drained();
        if (io_.stopped()) {
            return;
        }
        schedule_upkeep();
        spdlog::info("draining: admitting nobody, and giving {} up to {} s",
                     quantity(hub_->counts().players, "player"),
                     std::chrono::duration<double>{options_.drain_timeout}.count());
        stop_after(drain_timer_, options_.drain_timeout);
    }

    void stop() {
        hub_->shut_down(*out_);
        out_->flush();
        io_.stop();
    }

    SessionLauncher& launcher() { return *launcher_; }
    transport::Address address() const { return port_->socket().address; }
    std::optional<transport::Address> admin_address() const { return admin_address_; }

private:
    Result<> open_admin() {
        if (!options_.admin) {
            return {};
        }
        const auto answer = [this](const http::Visit& visit) { return answer_visit(visit); };
        http::Site site{*options_.admin, answer, admin_exchange_time, max_control_body_bytes};
        if (!options_.control_token.empty()) {
            site.task_threads = control_threads;
            control_.emplace(options_, *launcher_, control_view());
        }
        auto admin = http::Server::start(std::move(site));
        if (!admin) {
            return fail(admin.error());
        }
        admin_ = std::move(*admin);
        admin_address_ = admin_->address();
        return {};
    }

    http::Answer answer_visit(const http::Visit& visit) {
        if (!is_control_path(visit.path)) {
            return answer_admin(visit, [this](Detail detail) { return ask_status(detail); });
        }
        MatchControl* control = control_ ? &*control_ : nullptr;
        http::Answer answer = answer_control(visit, options_.control_token, control);
        if (const http::Task* task = std::get_if<http::Task>(&answer)) {
            return http::Task{[this, task = *task] {
                // Until then, a session that is about to be resumed would seem to be missing.
                has_begun_.wait(false);
                return task();
            }};
        }
        return answer;
    }

    MatchControl::Server control_view() {
        return {[this](const MatchControl::HubCall& call) { return call_hub(call); },
                [this](transport::Address reached_at) { return game_addresses(reached_at); }};
    }

    bool call_hub(const MatchControl::HubCall& call) {
        const auto called = std::make_shared<std::promise<void>>();
        const std::future<void> done = called->get_future();
        post([this, called, &call] {
            call(*hub_, to_transport_time(HostClock::now()), *out_);
            out_->flush();
            schedule_upkeep();
            called->set_value();
        });
        // Only a handler stops the loop, so once it has stopped, this one has run or never will.
        while (!io_.stopped() && done.wait_for(upkeep_interval) != std::future_status::ready) {
        }
        return done.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
    }

    std::vector<transport::Address> game_addresses(transport::Address reached_at) {
        std::vector<transport::Address> addresses = options_.hub.public_addresses;
        if (addresses.empty()) {
            call_hub([&](auto&&...) { addresses = agones_addresses_; });
        }
        if (addresses.empty()) {
            const transport::Address bound = address();
            reached_at.port = bound.port;
            addresses.push_back(bound.is_wildcard() ? reached_at : bound);
        }
        return addresses;
    }

    /// A pod takes its disk with it, so under Agones the backend must first have the results.
    void stop_if_drained() {
        if (!hub_->draining() || hub_->counts().players > 0) {
            return;
        }
        hub_->shut_down(*out_);
        out_->flush();
        if (!options_.agones_port || !control_ || !launcher_->registry()->owes_results()) {
            stop();
        }
    }

    void begin() {
        schedule_upkeep();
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
        has_begun_ = true;
        has_begun_.notify_all();
        thread_ = std::thread{[this] { run(); }};
    }

    AgonesLink::Server agones_view() {
        const auto set_addresses = [this](std::vector<transport::Address> addresses,
                                          const std::vector<transport::Address>& main) {
            const auto& given = options_.hub.public_addresses;
            addresses.insert(addresses.end(), given.begin(), given.end());
            post([this, addresses, main] {
                hub_->set_public_addresses(addresses);
                agones_addresses_ = main;
            });
        };
        return {.status = [this](Detail detail) { return ask_status(detail); },
                .set_public_addresses = set_addresses,
                .finish = [this] { post([this] { drain(); }); },
                .max_sessions = options_.hub.max_sessions,
                .max_players = options_.hub.max_sessions * options_.hub.max_players};
    }

    void run() {
        io_.run();
        launcher_->finish();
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
            if (hub_->draining()) {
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
            hub_->receive(batch.route(i), batch.bytes(i), now, calendar, *out_);
        }
        out_->flush();
        schedule_upkeep();
    }

    /// An idle server has no timer running, and so never wakes.
    void schedule_upkeep() {
        if (upkeep_scheduled_ || (hub_->idle() && launcher_->log().idle() && !hub_->draining())) {
            return;
        }
        upkeep_scheduled_ = true;
        upkeep_timer_.expires_after(upkeep_interval);
        upkeep_timer_.async_wait([this](boost::system::error_code) {
            upkeep_scheduled_ = false;
            const transport::Time now = to_transport_time(HostClock::now());
            hub_->update(now, unix_seconds(), *out_);
            out_->flush();
            launcher_->log().update(now);
            stop_if_drained();
            schedule_upkeep();
        });
    }

    HostStatus status(Detail detail) const {
        HostStatus status{
            .draining = hub_->draining(),
            .uptime_seconds = std::chrono::duration<double>{HostClock::now() - began_}.count(),
            .cpu_seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
            .hub = hub_->counts(),
            .received = port_->received(),
            .sent = out_->traffic()};
        launcher_->add_figures_to(status, *hub_, detail);
        return status;
    }

    const HostOptions options_;
    HostClock::time_point began_ = HostClock::now();
    boost::asio::io_context io_{1};
    boost::asio::signal_set signals_{io_};
    boost::asio::steady_timer upkeep_timer_{io_};
    boost::asio::steady_timer duration_timer_{io_};
    boost::asio::steady_timer drain_timer_{io_};
    bool upkeep_scheduled_ = false;
    std::atomic<bool> has_begun_ = false;
    std::vector<transport::Address> agones_addresses_;

    // Each of these may use those above it.
    std::unique_ptr<Port> port_;
    std::optional<SendBatch> out_;
    std::unique_ptr<SessionLauncher> launcher_;
    std::unique_ptr<Hub> hub_;
    std::optional<MatchControl> control_;
    std::unique_ptr<http::Server> admin_;
    std::optional<AgonesLink> agones_;

    std::optional<transport::Address> admin_address_;
    HostStatus last_status_;
    std::thread thread_;
};

Result<Host> Host::start(std::shared_ptr<const Catalogue> catalogue, HostOptions options) {
    auto engine = std::make_unique<Engine>(std::move(options));
    if (auto opened = engine->open(std::move(catalogue)); !opened) {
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

std::shared_ptr<const Catalogue> Host::catalogue() const {
    return engine_->launcher().catalogue();
}

void Host::set_catalogue(std::shared_ptr<const Catalogue> catalogue) {
    engine_->launcher().set_catalogue(std::move(catalogue));
}

void Host::reload_sessions() {
    engine_->post([engine = engine_.get()] { engine->reload_sessions(); });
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

}  // namespace footfall::server
