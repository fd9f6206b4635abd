#pragma once

#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "proto/recording/recording.hpp"
#include "proto/recording/sink.hpp"
#include "server/hub/crew.hpp"
#include "server/session/session.hpp"

namespace footfall::server {

/// What may wait for one session's next tick.
constexpr std::size_t max_mailbox_bytes = 4U << 20U;

/// A scene in each form that sessions need. Making those takes a while, so sessions share them.
struct Venue {
    Scene scene;
    std::shared_ptr<const HostedScene> hosted;
    recording::SharedBytes level_chunk;  ///< May be null.
};

struct RoomPlan {
    Venue venue;
    recording::Description description;  ///< Its `session` names the room.
    std::uint64_t seed = 0;
    std::optional<recording::Keyframe> resume_from;
    std::unique_ptr<recording::Sink> sink;  ///< Null records nothing.
    SessionOptions session;
    std::optional<std::uint32_t> max_players;  ///< If fewer than the hub's.
    std::set<std::uint64_t> kicked;            ///< Client ids.
    /// Until its first client connects, it plays a tick only for a message from the backend.
    bool waits = false;
};

struct RoomReport {
    bool waiting = false;
    Scoreboard scoreboard;
};

struct RoomProgress {
    std::uint64_t tick = 0;
    SessionStats stats;
    bool over = false;  ///< As `Session::is_over`.
    bool has_result = false;
};

/// A session with its recorder and its connections' senders: all that a worker needs to play it.
/// One thread ticks it; any other call may come from any thread, and never waits for a tick.
class Room {
public:
    using ConnectionId = transport::ConnectionId;

    struct Joined {
        ConnectionId id;
        transport::Identity identity;
        transport::Sender sender;
        ConnectionId replaces;  ///< Or 0.
    };
    struct Confirmed {
        ConnectionId id;
    };
    struct Moved {
        ConnectionId id;
        transport::Route route;
    };
    struct Left {
        ConnectionId id;
    };
    /// For `Session::send_message`. If that refuses it, the reason is among the notes.
    struct Letter {
        std::optional<PlayerId> to;
        std::string name;
        footfall::Table fields;
    };
    /// For `Session::tell_game`. This promise and the next are broken if the room ends first.
    struct Order {
        Message message;
        std::promise<Result<std::uint64_t>> played_in;  ///< The tick, once it has been played.
    };
    /// It is answered once all that was posted before it has had its effect.
    struct Inquiry {
        std::promise<RoomReport> answer;
    };
    struct Kick {
        std::uint64_t client_id;
    };
    struct End {};
    using Notice = std::variant<Joined, Confirmed, Moved, Left, Order, Inquiry, Kick, End, Letter>;

    /// An edited game for the session to go on with.
    struct Reload {
        Venue venue;  ///< Of the room's tick rate.
        std::string level_name;
        std::int64_t unix_seconds = 0;
        /// For the next file of a session that is recorded. The thread that ticks calls it.
        std::function<std::unique_ptr<recording::Sink>(const recording::Description&)> make_sink;
    };

    struct Expulsion {
        ConnectionId id;
        transport::Reason reason;
    };

    explicit Room(RoomPlan plan);
    /// Ends the recording.
    ~Room();

    const std::string& name() const { return name_; }
    /// Its recordings' lineage.
    std::uint64_t id() const { return id_; }
    const std::string& level_name() const { return level_name_; }
    std::uint32_t tick_rate() const { return tick_rate_; }

    void post(Notice notice);
    /// False if the mailbox is full.
    bool post(ConnectionId id, transport::Bytes payload, transport::Time arrived);

    /// It takes effect after the next snapshot, unless the game is the same or another follows
    /// first.
    void reload(Reload reload);

    /// Takes in what was posted, plays one tick, and encrypts and sends what is due. False if it
    /// played none, because it waits or has been concluded. A large session shares its
    /// packing with the crew, if there is one.
    bool tick(transport::Time now, transport::DatagramSink& out, Crew* crew = nullptr);

    /// Waits for any tick in progress, and allows no more.
    Scoreboard conclude();
    /// After that, ends the recording without waiting for the room's destruction.
    void close();

    /// The connections that the session has ended since the last call.
    std::vector<Expulsion> take_expulsions();
    /// What the session has had to say for the log since the last call.
    std::vector<LogNote> take_notes();
    /// The players whose characters have left since the last call.
    std::vector<Standing> take_departures();
    RoomProgress progress() const;
    /// Each connection's figures, once the next tick has been played. Broken if none is.
    std::shared_future<std::vector<ConnectionStats>> inspect();

    /// Only for the thread that ticks, and only after the first tick.
    const Session& session() const;

private:
    struct Payload {
        ConnectionId id;
        transport::Time arrived;
        std::size_t first_word;
        std::size_t size;
    };

    struct Mailbox {
        std::vector<Notice> notices;
        std::vector<Payload> payloads;
        std::vector<std::uint64_t> words;  ///< The payloads' bytes, each aligned.
    };

    class Table;

    void take_reload();
    void open_table();

    const std::string name_;
    const std::uint64_t id_;
    const std::string level_name_;
    const std::uint32_t tick_rate_;

    std::mutex ticking_;            ///< Guards the next three.
    std::optional<RoomPlan> plan_;  ///< Until the first tick, so that the worker builds the world.
    std::unique_ptr<Table> table_;
    Mailbox opened_;

    mutable std::mutex mutex_;  ///< Guards the rest.
    Mailbox mailbox_;
    std::optional<Reload> reload_;
    std::vector<Expulsion> expulsions_;
    std::vector<LogNote> notes_;
    std::vector<Standing> departures_;
    bool concluded_ = false;
    RoomProgress progress_;
    std::optional<std::promise<std::vector<ConnectionStats>>> inspection_;
    std::shared_future<std::vector<ConnectionStats>> inspected_;
};

}  // namespace footfall::server
