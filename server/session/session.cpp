#include "server/session/session.hpp"

#include <cassert>

#include "proto/scene/table_codec.hpp"
#include "server/replication/prefetch.hpp"
#include "server/session/broadcaster.hpp"
#include "server/session/declared_names.hpp"
#include "server/session/intake.hpp"
#include "server/session/roster.hpp"
#include "server/session/stage_timer.hpp"
#include "sim/bots/pilot.hpp"
#include "sim/script/output_filter.hpp"
#include "sim/tick/scene_change.hpp"
#include "sim/tick/scratch.hpp"
#include "sim/tick/simulator.hpp"

namespace footfall::server {
namespace {

/// A client that has not acknowledged this many pieces of messages is disconnected.
constexpr std::size_t max_message_backlog = 4096;

}  // namespace

class Session::Match {
public:
    Match(std::shared_ptr<const HostedScene> hosted, World start, std::span<const Member> members,
          SessionOptions options)
        : hosted_{std::move(hosted)},
          options_{std::move(options)},
          interval_{link::ticks_apart(options_.snapshot_rate, scene().tick_rate)},
          simulator_{scene()},
          world_{std::move(start)},
          roster_{world_, members,
                  world_.tick +
                      static_cast<std::uint64_t>(options_.return_time.count()) * scene().tick_rate},
          intake_{*hosted_, options_.generation, interval_, options_.down_kbit_s},
          broadcaster_{*hosted_, options_, interval_, stats_},
          output_filter_{scene().tick_rate} {}

    void connect(transport::ConnectionId id, const transport::Identity& identity) {
        assert(find(id) == nullptr);
        const auto place = std::ranges::lower_bound(ids_, id) - ids_.begin();
        ids_.insert(ids_.begin() + place, id);
        auto peer = std::make_unique<Peer>(id, identity, scene().tick_rate);
        roster_.claim(*peer);
        peers_.insert(peers_.begin() + place, std::move(peer));
    }

    void disconnect(transport::ConnectionId id) {
        if (const Peer* peer = find(id)) {
            roster_.release(*peer, world_.tick + ticks_in(options_.reconnect_time));
            const auto place = std::ranges::lower_bound(ids_, id) - ids_.begin();
            ids_.erase(ids_.begin() + place);
            peers_.erase(peers_.begin() + place);
        }
    }

    void receive(transport::ConnectionId id, transport::Bytes payload, transport::Time arrived) {
        timed(options_, stats_.stages.receive, [&] {
            Peer* peer = find(id);
            if (peer == nullptr) {
                return;
            }
            const bool was_ready = peer->ready;
            if (!intake_.read(*peer, payload, {arrived, last_tick_at_, world_.tick})) {
                ++peer->bad_payloads;
                ++stats_.bad_payloads;
            }
            if (peer->ready && !was_ready) {
                subscribe(*peer);
            }
        });
    }

    /// The triangles around each player. Those of a larger session would not stay in the cache.
    void prefetch_triangles() {
        constexpr std::size_t most_players = 256;
        constexpr std::size_t most_bytes = 768;
        const std::vector<TriangleCache>& caches = simulator_.scratch().caches;
        for (std::size_t i = 0; caches.size() <= most_players && i < caches.size(); ++i) {
            server::prefetch(caches[i].bounds.blocks(), most_bytes);
            server::prefetch(caches[i].triangles, most_bytes);
        }
    }

    void prefetch_peers() const {
        for (const std::unique_ptr<Peer>& peer : peers_) {
            server::prefetch(peer.get(), sizeof(Peer));
        }
        const bool sends_snapshots = (world_.tick + 1) % interval_ == 0;
        for (const std::unique_ptr<Peer>& peer : peers_) {
            peer->delivery.prefetch_marks();
            if (sends_snapshots) {
                peer->flights.prefetch_sets();
                peer->props.prefetch_sets();
            }
            server::prefetch(&peer->commands.slot_of(world_.tick));
            server::prefetch(&peer->commands.slot_of(peer->commands.received_until()));
            server::prefetch(&peer->commands.slot_of(peer->commands.received_until() + 1));
        }
    }

    Result<std::size_t> send_message(std::optional<PlayerId> to, std::string_view name,
                                     const Table& fields) {
        if (const Result<> checked = check_table(fields); !checked) {
            return fail(checked.error());
        }
        const std::vector<std::uint8_t> bytes = codec::encode_table(fields);
        return message_reader_.check({name, bytes}, link::max_server_message_bytes).map([&] {
            std::size_t count = 0;
            for (const std::unique_ptr<Peer>& peer : peers_) {
                const bool addressed = !to || (*to != 0 && peer->player == *to);
                if (addressed && peer->entered && peer->extended() &&
                    peer->messages.size() <= max_message_backlog) {
                    peer->messages.push(name, bytes);
                    ++count;
                } else if (addressed && peer->messages.size() > max_message_backlog) {
                    peer->closing = transport::Reason::timed_out;
                }
            }
            return count;
        });
    }

    void tick(transport::Time now, PayloadSink& out) {
        last_tick_at_ = now;
        timed(options_, stats_.stages.simulate, [&] { simulate(out); });
        if (options_.record) {
            timed(options_, stats_.stages.record, [&] {
                options_.record({input_, std::span{members()}.last(input_.joins.size()), world_});
            });
        }
        if (scene().script) {
            attend_to_script(out);
        }
        close_peers(out);
        broadcaster_.send_due({world_, members(), peers_, now, out});
    }

    std::vector<std::string> reload(std::shared_ptr<const HostedScene> hosted) {
        std::vector<std::string> losses = SceneChange{scene(), hosted->scene}.apply(world_);
        for (const std::unique_ptr<Peer>& peer : peers_) {
            peer->forget_scene();
        }
        intake_.use(*hosted, ++options_.generation);
        broadcaster_.use(*hosted);
        hosted_ = std::move(hosted);
        simulator_ = Simulator{scene()};
        npcs_ = new_pilots();
        output_filter_ = OutputFilter{scene().tick_rate};
        for (const std::unique_ptr<Peer>& peer : peers_) {
            if (!peer->extended() && (peer->welcomed || peer->entered)) {
                peer->closing = transport::Reason::reloaded;
            }
            if (peer->entered) {
                broadcaster_.follow_events(*peer);
            }
        }
        return losses;
    }

    bool has_sent_all() const { return world_.tick % interval_ == 0; }
    void kick(std::uint64_t client_id) { roster_.stop_waiting_for(client_id); }
    Result<> tell_game(Message message) { return intake_.add_backend_message(std::move(message)); }
    void end() { must_end_ = true; }

    bool is_over() const {
        if (must_end_ && (!closes_at_ || peers_.empty())) {
            return true;
        }
        const std::uint64_t spared = must_end_ ? ticks_in(closing_time - shortest_closing_time) : 0;
        return closes_at_ && world_.tick + spared >= *closes_at_;
    }

    Scoreboard scoreboard() const {
        Scoreboard board = scoreboard_of(world_, scene().declared(), roster_);
        board.script_errors = stats_.script_errors;
        return board;
    }

    std::uint32_t kbit_s_of(std::size_t snapshot_bytes) const {
        return static_cast<std::uint32_t>(
            (snapshot_bytes * 8 * scene().tick_rate / interval_ + 500) / 1000);
    }

    const Scene& scene() const { return hosted_->scene; }
    const World& world() const { return world_; }
    const std::vector<Member>& members() const { return roster_.members(); }
    const SessionStats& stats() const { return stats_; }
    std::span<const std::unique_ptr<Peer>> peers() const { return peers_; }

private:
    std::uint64_t ticks_in(std::chrono::milliseconds time) const {
        return (static_cast<std::uint64_t>(time.count()) * scene().tick_rate + 999) / 1000;
    }

    NpcPilots new_pilots() const {
        return NpcPilots{nav::navigators(hosted_->navmeshes, nav::UntilBuilt::head_straight)};
    }

    Peer* find(transport::ConnectionId id) {
        const auto found = std::ranges::lower_bound(ids_, id);
        return found != ids_.end() && *found == id ? peers_[found - ids_.begin()].get() : nullptr;
    }

    /// For a peer that has just become ready, for the first time or after a reload.
    void subscribe(Peer& peer) {
        const bool is_new = !std::exchange(peer.entered, true);
        if (is_new) {
            broadcaster_.follow_events(peer);
        }
        if (scene().script && peer.extended() && !peer.packed) {
            peer.messages.push(link::names_message,
                               codec::encode_table(names_declared(scene().declared())));
        }
        if (is_new && closes_at_ && peer.extended()) {
            peer.messages.push(link::result_message, result_);
        }
    }

    void report(const ScriptOutput& output, PayloadSink& out) {
        stats_.script_errors += output.failure_count;
        for (OutputFilter::Line& line : output_filter_.lines_of(output, world_.tick)) {
            out.log({line.is_error ? LogNote::Kind::script_error : LogNote::Kind::printed,
                     std::move(line.text)});
        }
    }

    void attend_to_script(PayloadSink& out) {
        report(std::exchange(thoughts_, {}), out);
        report(simulator_.script_output(), out);
        if (!world_.game.result || closes_at_) {
            return;
        }
        closes_at_ = world_.tick + ticks_in(closing_time);
        const Result<std::size_t> sent =
            send_message({}, link::result_message, *world_.game.result);
        if (sent) {
            result_ = codec::encode_table(*world_.game.result);
            return;
        }
        out.log(
            {LogNote::Kind::warning, "clients are sent an empty result: " + sent.error().message});
        send_message({}, link::result_message, {}).value();
    }

    void simulate(PayloadSink& out) {
        intake_.take_messages(input_.messages);
        roster_.prepare(world_, peers_, input_);
        for (const Member& member : roster_.leavers()) {
            out.departed(standing_of(world_, scene().declared(), member, Presence::left));
        }
        if (scene().script) {
            npcs_.steer(simulator_, world_, input_, thoughts_);
        }
        simulator_.step(world_, input_);
        for (const std::unique_ptr<Peer>& peer : peers_) {
            const CommandCounts& counts = peer->commands.counts();
            const CommandCounts before = std::exchange(peer->counted, counts);
            stats_.late_commands += counts.late - before.late;
            stats_.missing_commands += counts.missing - before.missing;
            stats_.repeated_commands += counts.repeated - before.repeated;
        }
    }

    void close_peers(PayloadSink& out) {
        for (std::size_t i = peers_.size(); i-- > 0;) {
            if (const transport::Reason reason = peers_[i]->closing;
                reason != transport::Reason::none) {
                const transport::ConnectionId id = ids_[i];
                disconnect(id);
                out.close(id, reason);
            }
        }
    }

    std::shared_ptr<const HostedScene> hosted_;
    SessionOptions options_;
    std::uint32_t interval_;
    Simulator simulator_;
    World world_;
    Roster roster_;
    SessionStats stats_;
    Intake intake_;
    link::MessageReader message_reader_;
    Broadcaster broadcaster_;
    NpcPilots npcs_ = new_pilots();
    ScriptOutput thoughts_;  ///< What `bots.think` has said in this tick.
    OutputFilter output_filter_;
    std::optional<std::uint64_t> closes_at_;    ///< The tick, once the script has finished.
    std::vector<std::uint8_t> result_;          ///< Encoded, for those who join after that.
    std::vector<transport::ConnectionId> ids_;  ///< Sorted.
    std::vector<std::unique_ptr<Peer>> peers_;  ///< As `ids_`.
    bool must_end_ = false;
    transport::Time last_tick_at_{};
    TickInput input_;
};

Session::Session(std::shared_ptr<const HostedScene> scene, std::uint64_t seed,
                 SessionOptions options) {
    World world = make_world(scene->scene, seed, options.secret_seed, options.params);
    match_ = std::make_unique<Match>(std::move(scene), std::move(world), std::span<const Member>{},
                                     std::move(options));
}

Session::Session(std::shared_ptr<const HostedScene> scene, World world,
                 std::span<const Member> members, SessionOptions options)
    : match_{std::make_unique<Match>(std::move(scene), std::move(world), members,
                                     std::move(options))} {}

Session::~Session() = default;
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;

void Session::connect(transport::ConnectionId id, const transport::Identity& identity) {
    match_->connect(id, identity);
}

void Session::prefetch() const {
    match_->prefetch_peers();
    match_->prefetch_triangles();
}

void Session::receive(transport::ConnectionId id, transport::Bytes payload,
                      transport::Time arrived) {
    match_->receive(id, payload, arrived);
}

void Session::disconnect(transport::ConnectionId id) {
    match_->disconnect(id);
}

Result<std::size_t> Session::send_message(std::optional<PlayerId> to, std::string_view name,
                                          const Table& fields) {
    return match_->send_message(to, name, fields);
}

void Session::tick(transport::Time now, PayloadSink& out) {
    match_->tick(now, out);
}

std::vector<std::string> Session::reload(std::shared_ptr<const HostedScene> scene) {
    return match_->reload(std::move(scene));
}

bool Session::has_sent_all() const {
    return match_->has_sent_all();
}

void Session::kick(std::uint64_t client_id) {
    match_->kick(client_id);
}

Result<> Session::tell_game(Message message) {
    return match_->tell_game(std::move(message));
}

void Session::end() {
    match_->end();
}

Scoreboard Session::scoreboard() const {
    return match_->scoreboard();
}

bool Session::is_over() const {
    return match_->is_over();
}

const Scene& Session::scene() const {
    return match_->scene();
}

const World& Session::world() const {
    return match_->world();
}

const std::vector<Member>& Session::members() const {
    return match_->members();
}

const SessionStats& Session::stats() const {
    return match_->stats();
}

std::vector<ConnectionStats> Session::connections() const {
    std::vector<ConnectionStats> all;
    for (const std::unique_ptr<Peer>& peer : match_->peers()) {
        const CommandCounts& counts = peer->commands.counts();
        all.push_back({.id = peer->id,
                       .identity = peer->identity,
                       .player = peer->player,
                       .round_trip_ms = peer->delivery.round_trip_ms(),
                       .loss_down = peer->delivery.loss(),
                       .loss_up = peer->arrivals.loss(),
                       .budget_kbit_s = match_->kbit_s_of(peer->budget.bytes()),
                       .late_commands = counts.late,
                       .missing_commands = counts.missing,
                       .repeated_commands = counts.repeated,
                       .bad_payloads = peer->bad_payloads});
    }
    return all;
}

}  // namespace footfall::server
