#include "server/hub/room.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <utility>

#include "server/hub/session_recorder.hpp"
#include "server/session/hosted_scene.hpp"
#include "sim/tick/scene_change.hpp"

namespace footfall::server {

/// The part of a room that only its worker touches.
class Room::Table final : PayloadSink {
public:
    explicit Table(RoomPlan plan)
        : waiting_{plan.waits},
          description_{plan.description},
          hosted_{plan.venue.hosted},
          session_{open_session(plan)} {
        if (plan.sink) {
            recorder_.open_file(std::move(plan.sink), description_, session_,
                                plan.venue.level_chunk);
        }
    }

    ~Table() { recorder_.finish(session_.world()); }

    bool may_reload() const { return waiting_ || session_.has_sent_all(); }

    void reload(const Reload& reload) {
        if (hosted_->is_same_game(*reload.venue.hosted)) {
            return;
        }
        if (recorder_.is_recording()) {
            recorder_.end_file(session_.world());
        }
        hosted_ = reload.venue.hosted;
        if (const std::vector<std::string> losses = session_.reload(hosted_); !losses.empty()) {
            log({LogNote::Kind::warning, describe_losses(losses)});
        }
        if (recorder_.is_recording()) {
            description_.level_name = reload.level_name;
            description_.started_at = reload.unix_seconds;
            ++description_.lineage.part;
            recorder_.open_file(reload.make_sink(description_), description_, session_,
                                reload.venue.level_chunk);
        }
    }

    bool tick(Mailbox& mail, transport::Time now, transport::DatagramSink& out, Crew* crew) {
        now_ = now;
        crew_ = crew;
        out_ = &out;
        for (Notice& notice : mail.notices) {
            std::visit([this](auto& kind) { take(kind); }, notice);
        }
        session_.prefetch();
        for (const Payload& payload : mail.payloads) {
            const auto* bytes = reinterpret_cast<std::uint8_t*>(&mail.words[payload.first_word]);
            session_.receive(payload.id, {bytes, payload.size}, payload.arrived);
        }
        const bool plays = !waiting_ || !orders_.empty() || session_.world().game.result;
        if (plays) {
            session_.tick(now, *this);
        }
        for (transport::Sender& sender : senders_) {
            sender.update(now, out);
        }
        answer_backend();
        return plays;
    }

    const Session& session() const { return session_; }

    std::vector<Expulsion> expulsions;
    std::vector<LogNote> notes;
    std::vector<Standing> departures;

private:
    /// Where one of the crew's threads sends.
    class Outlet final : public PayloadSink {
    public:
        Outlet(Table& table, transport::DatagramSink& out) : table_{table}, out_{out} {}

        void send(ConnectionId id, transport::Bytes payload) override {
            table_.send_through(out_, id, payload);
        }
        void close(ConnectionId /*id*/, transport::Reason /*reason*/) override { assert(false); }

    private:
        Table& table_;
        transport::DatagramSink& out_;
    };

    Session open_session(RoomPlan& plan) {
        if (plan.sink) {
            plan.session.record = [this, also = plan.session.record](const PlayedTick& tick) {
                recorder_.record(tick);
                if (also) {
                    also(tick);
                }
            };
        }
        if (!plan.resume_from) {
            return {plan.venue.hosted, plan.seed, plan.session};
        }
        return {plan.venue.hosted, std::move(plan.resume_from->world), plan.resume_from->members,
                plan.session};
    }

    void answer_backend() {
        // The backend is about to hear that the game has its message, so a crash must not lose it.
        if (recorder_.is_recording() && !orders_.empty()) {
            recorder_.flush();
        }
        for (Order& order : std::exchange(orders_, {})) {
            order.played_in.set_value(session_.world().tick - 1);
        }
        for (Inquiry& inquiry : std::exchange(inquiries_, {})) {
            inquiry.answer.set_value({waiting_, session_.scoreboard()});
        }
    }

    void take(Order& order) {
        if (const Result<> taken = session_.tell_game(std::move(order.message)); taken) {
            orders_.push_back(std::move(order));
        } else {
            order.played_in.set_value(fail(taken.error()));
        }
    }

    void take(Inquiry& inquiry) { inquiries_.push_back(std::move(inquiry)); }
    void take(const Kick& kick) { session_.kick(kick.client_id); }
    void take(const End& /*end*/) { session_.end(); }

    void take(Joined& joined) {
        waiting_ = false;
        take(Left{joined.replaces});
        assert(ids_.empty() || ids_.back() < joined.id);
        ids_.push_back(joined.id);
        senders_.push_back(std::move(joined.sender));
        session_.connect(joined.id, joined.identity);
    }

    void take(const Confirmed& confirmed) {
        if (transport::Sender* sender = sender_of(confirmed.id)) {
            sender->confirm();
        }
    }

    void take(const Moved& moved) {
        if (transport::Sender* sender = sender_of(moved.id)) {
            sender->move_to(moved.route);
        }
    }

    void take(const Left& left) {
        forget(left.id);
        session_.disconnect(left.id);
    }

    void take(const Letter& letter) {
        if (const auto sent = session_.send_message(letter.to, letter.name, letter.fields); !sent) {
            log({LogNote::Kind::warning, sent.error().message});
        }
    }

    void log(const LogNote& note) override { notes.push_back(note); }
    void departed(const Standing& standing) override { departures.push_back(standing); }

    void send(ConnectionId id, transport::Bytes payload) override {
        send_through(*out_, id, payload);
    }

    void send_through(transport::DatagramSink& out, ConnectionId id, transport::Bytes payload) {
        if (transport::Sender* sender = sender_of(id)) {
            sender->send(payload, now_, out);
        }
    }

    std::size_t lanes() const override { return crew_ != nullptr ? crew_->size() : 1; }

    void share(std::size_t lanes, const Step& step) override {
        if (lanes == 1) {
            PayloadSink::share(lanes, step);
            return;
        }
        crew_->share(lanes, [this, &step](std::size_t lane, transport::DatagramSink& out) {
            Outlet outlet{*this, out};
            return step(lane, outlet);
        });
    }

    void close(ConnectionId id, transport::Reason reason) override {
        forget(id);
        expulsions.push_back({id, reason});
    }

    transport::Sender* sender_of(ConnectionId id) {
        const auto found = std::ranges::lower_bound(ids_, id);
        return found != ids_.end() && *found == id ? &senders_[found - ids_.begin()] : nullptr;
    }

    void forget(ConnectionId id) {
        if (const transport::Sender* sender = sender_of(id)) {
            const auto index = sender - senders_.data();
            ids_.erase(ids_.begin() + index);
            senders_.erase(senders_.begin() + index);
        }
    }

    bool waiting_;
    std::vector<Order> orders_;
    std::vector<Inquiry> inquiries_;
    recording::Description description_;
    std::shared_ptr<const HostedScene> hosted_;
    Session session_;
    SessionRecorder recorder_;
    // Not a map: among many sessions, each tick begins with a cold cache.
    std::vector<ConnectionId> ids_;  ///< Rising.
    std::vector<transport::Sender> senders_;
    transport::Time now_{};
    transport::DatagramSink* out_ = nullptr;
    Crew* crew_ = nullptr;
};

Room::Room(RoomPlan plan)
    : name_{plan.description.session},
      id_{plan.description.lineage.id},
      level_name_{plan.description.level_name},
      tick_rate_{plan.venue.scene.tick_rate},
      plan_{std::move(plan)} {}

Room::~Room() = default;

void Room::post(Notice notice) {
    const std::lock_guard lock{mutex_};
    if (!concluded_) {
        mailbox_.notices.push_back(std::move(notice));
    }
}

bool Room::post(ConnectionId id, transport::Bytes payload, transport::Time arrived) {
    constexpr std::size_t word = sizeof(std::uint64_t);
    const std::lock_guard lock{mutex_};
    const std::size_t first_word = mailbox_.words.size();
    if (first_word * word + mailbox_.payloads.size() * sizeof(Payload) >= max_mailbox_bytes) {
        return false;
    }
    mailbox_.words.resize(first_word + (payload.size() + word - 1) / word);
    std::memcpy(&mailbox_.words[first_word], payload.data(), payload.size());
    mailbox_.payloads.push_back({id, arrived, first_word, payload.size()});
    return true;
}

void Room::reload(Reload reload) {
    assert(reload.venue.scene.tick_rate == tick_rate_);
    const std::lock_guard lock{mutex_};
    reload_ = std::move(reload);
}

/// A match that has not begun simply begins with the edited game.
void Room::take_reload() {
    if (table_ ? !table_->may_reload() : plan_->resume_from.has_value()) {
        return;
    }
    std::unique_lock lock{mutex_};
    std::optional<Reload> reload = std::exchange(reload_, std::nullopt);
    lock.unlock();
    if (reload && table_) {
        table_->reload(*reload);
    } else if (reload) {
        plan_->venue = std::move(reload->venue);
        plan_->description.level_name = std::move(reload->level_name);
    }
}

void Room::open_table() {
    if (plan_) {
        table_ = std::make_unique<Table>(std::move(*plan_));
        plan_.reset();
    }
}

bool Room::tick(transport::Time now, transport::DatagramSink& out, Crew* crew) {
    const std::lock_guard only_ticker{ticking_};
    {
        const std::lock_guard lock{mutex_};
        if (concluded_) {
            return false;
        }
        std::swap(mailbox_, opened_);
    }
    take_reload();
    open_table();
    const bool played = table_->tick(opened_, now, out, crew);
    opened_.notices.clear();
    opened_.payloads.clear();
    opened_.words.clear();

    const std::lock_guard lock{mutex_};
    progress_ = {session().world().tick, session().stats(), session().is_over(),
                 session().world().game.result.has_value()};
    expulsions_.insert(expulsions_.end(), table_->expulsions.begin(), table_->expulsions.end());
    table_->expulsions.clear();
    notes_.insert(notes_.end(), table_->notes.begin(), table_->notes.end());
    table_->notes.clear();
    departures_.insert(departures_.end(), table_->departures.begin(), table_->departures.end());
    table_->departures.clear();
    if (inspection_) {
        inspection_->set_value(session().connections());
        inspection_.reset();
    }
    return played;
}

Scoreboard Room::conclude() {
    const std::lock_guard only_ticker{ticking_};
    {
        const std::lock_guard lock{mutex_};
        concluded_ = true;
        mailbox_ = {};
    }
    open_table();
    return session().scoreboard();
}

void Room::close() {
    const std::lock_guard only_ticker{ticking_};
    table_.reset();
}

std::vector<Standing> Room::take_departures() {
    const std::lock_guard lock{mutex_};
    return std::exchange(departures_, {});
}

std::vector<Room::Expulsion> Room::take_expulsions() {
    const std::lock_guard lock{mutex_};
    return std::exchange(expulsions_, {});
}

std::vector<LogNote> Room::take_notes() {
    const std::lock_guard lock{mutex_};
    return std::exchange(notes_, {});
}

RoomProgress Room::progress() const {
    const std::lock_guard lock{mutex_};
    return progress_;
}

std::shared_future<std::vector<ConnectionStats>> Room::inspect() {
    const std::lock_guard lock{mutex_};
    if (!inspection_) {
        inspected_ = inspection_.emplace().get_future();
    }
    return inspected_;
}

const Session& Room::session() const {
    return table_->session();
}

}  // namespace footfall::server
