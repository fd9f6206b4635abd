#include "tools/bots/remote_bot.hpp"

#include "proto/link/terms.hpp"
#include "tools/lib/cli/log.hpp"

namespace footfall::bots {

using transport::Time;

namespace {

/// A bot that predicts is updated in every tick, as a game is. One that does not is updated only
/// this often, and sends each time.
const std::uint32_t usual_send_rate = client::ClientOptions{}.send_rate;

void warn_once(OnceLog& log, const ScriptFailure& failure) {
    log.warn(fmt::format("{}:{}", failure.file, failure.line),
             failure.file.empty() ? failure.message : to_string(failure));
}

}  // namespace

RemoteBot::RemoteBot(client::UdpSocket socket, transport::ConnectToken token,
                     const BotOptions& options, const Berth& berth, SwarmReport& report, Time now)
    : socket_{std::move(socket)},
      bot_{options.behavior, options.seed},
      pilot_{
          options.behavior == Behavior::game
              ? std::optional{Pilot{options.seed, nav::navigators(options.navmeshes,
                                                                  nav::UntilBuilt::head_straight)}}
              : std::nullopt},
      sight_{berth.sightings, berth.exact_own},
      client_{std::move(token),
              {.predict = options.predict,
               .send_rate = options.predict ? usual_send_rate : max_tick_rate,
               .scenes = berth.scenes,
               .controller = [this](const Scene& scene, const World& world,
                                    PlayerId self) { return control(scene, world, self); },
               .decoding = sight_.decoding(),
               .exact_own = berth.exact_own},
              now},
      log_{*options.log},
      report_{report},
      predicts_{options.predict},
      faulty_{options.faults.any()},
      up_{options.faults, options.seed * 2},
      down_{options.faults, options.seed * 2 + 1},
      now_{now},
      next_update_{now} {
    if (options.inputs) {
        track_.emplace(options.inputs->tracks, berth.number);
    }
}

void RemoteBot::receive(Time now) {
    if (const auto datagram = socket_.receive()) {
        sight_.note_datagram();
        if (faulty_) {
            down_.put(datagram->from, datagram->bytes, now);
        } else {
            client_.receive(datagram->from, datagram->bytes, now);
        }
    }
}

Time RemoteBot::update(Time now) {
    now_ = now;
    while (const auto datagram = faulty_ ? down_.take(now) : std::nullopt) {
        client_.receive(datagram->peer, datagram->bytes, now);
    }
    if (now >= next_update_) {
        client_.update(now, *this);
        take_stock();
        const Time interval = update_interval();
        next_update_ += interval * (1 + (now - next_update_) / interval);
    }
    while (const auto datagram = faulty_ ? up_.take(now) : std::nullopt) {
        socket_.send({datagram->peer}, datagram->bytes);
    }
    return faulty_ ? now : next_update_;
}

Time RemoteBot::update_interval() const {
    if (phase_ != client::ClientPhase::playing) {
        return Time{4'000};
    }
    const std::uint32_t tick_rate = client_.scene()->tick_rate;
    const std::uint32_t ticks = predicts_ ? 1 : link::ticks_apart(usual_send_rate, tick_rate);
    return Time{ticks * 1'000'000 / tick_rate};
}

void RemoteBot::leave(Time now) {
    if (!client_.warning().empty()) {
        log_.warn("client", client_.warning());
    }
    if (ended()) {
        const bool is_over =
            has_played() && (client_.reason() == transport::Reason::match_over ||
                             client_.reason() == transport::Reason::ended_by_backend);
        const bool orderly = is_over || client_.reason() == transport::Reason::shutdown ||
                             client_.reason() == transport::Reason::kicked;
        ++(!has_played() ? report_.failed : orderly ? report_.dismissed : report_.dropped);
        if (!is_over) {
            ++report_.problems[client_.explanation()];
        }
    }
    if (began_playing_) {
        const client::ClientStats stats = client_.stats();
        const double seconds = std::chrono::duration<double>{now - *began_playing_}.count();
        report_.bot_seconds += seconds;
        report_.round_trip_ms_seconds += stats.round_trip_ms * seconds;
        report_.snapshots += stats.snapshots;
        report_.corrections += stats.corrections;
        report_.bytes_down += stats.bytes_down - at_start_.bytes_down;
        report_.bytes_up += stats.bytes_up - at_start_.bytes_up;
    }
    client_.disconnect(socket_);
}

void RemoteBot::send(const transport::Route& route, transport::Bytes datagram) {
    if (faulty_) {
        up_.put(route.remote, datagram, now_);
    } else {
        socket_.send(route, datagram);
    }
}

Command RemoteBot::control(const Scene& scene, const World& world, PlayerId self) {
    const client::Decoding before = sight_.decoding();
    const Avatar* own = sight_.look(world, self, now_);
    if (sight_.decoding() != before) {
        client_.decode_players();
    }
    if (own != nullptr && own->grounded) {
        player_class_ = own->player_class;
        last_footing_ = own->position;
    }
    if (own != nullptr && own->state != state_) {
        count_state(scene, own->state);
    }
    if (track_) {
        return track_->next(scene);
    }
    if (const Sightings* others = sight_.borrowed()) {
        return own != nullptr ? bot_.think(scene, *own, others->everyone()) : Command{};
    }
    if (pilot_ && !scene.declared().thinks) {
        warn_once(log_,
                  {.message = "the server's game has no bots.think, so the bots play as `mixed`"});
        pilot_.reset();
    }
    return pilot_ ? follow_script(scene, world, self) : bot_.think(scene, world, self);
}

Command RemoteBot::follow_script(const Scene& scene, const World& world, PlayerId self) {
    if (!simulator_ || simulator_->scene().script != scene.script) {
        simulator_.emplace(scene);
        pilot_->forget();
    }
    ScriptOutput output;
    const Command command = pilot_->command(*simulator_, world, self, output);
    for (const ScriptFailure& failure : output.failures) {
        warn_once(log_, failure);
    }
    for (const std::string& line : output.printed) {
        cli::log_info("player {}: {}", self, line);
    }
    return command;
}

void RemoteBot::count_state(const Scene& scene, State state) {
    state_ = state;
    if (!is_scripted(state)) {
        ++report_.states.at(static_cast<std::size_t>(state));
    } else if (script_index(state) < scene.declared().moves.size()) {
        // During a reload, the lookout may have another script than this bot.
        ++report_.script_states[std::string{name_of(state, scene.declared())}];
    }
}

void RemoteBot::take_stock() {
    phase_ = client_.phase();
    if (phase_ == client::ClientPhase::playing && !began_playing_) {
        began_playing_ = now_;
        at_start_ = client_.stats();
        ++report_.connected;
    }
    const PlayerId self = client_.player();
    for (const snapshot::TimedEvent& timed : client_.events()) {
        const auto type = static_cast<std::size_t>(timed.event.type);
        if (timed.event.player == self && type < report_.events.size()) {
            ++report_.events[type];
            if (timed.event.type == EventType::join || timed.event.type == EventType::respawn) {
                last_footing_ = timed.event.position;
            } else if (report::is_fall_out(timed.event, *client_.scene(), player_class_)) {
                report_.falls.add(last_footing_, *client_.scene()->level);
            }
        }
    }
}

}  // namespace footfall::bots
