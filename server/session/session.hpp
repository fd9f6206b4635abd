#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "proto/recording/header.hpp"
#include "proto/transport/datagram.hpp"
#include "proto/transport/identity.hpp"
#include "proto/transport/server.hpp"
#include "server/replication/relevance.hpp"
#include "server/session/scoreboard.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::server {

/// A scene with the bytes that a client which lacks it is sent. Sessions share one.
struct HostedScene;
std::shared_ptr<const HostedScene> host_scene(Scene scene);

using recording::Member;

/// A session is over so long after its script has called `finish`.
inline constexpr std::chrono::seconds closing_time{5};
/// Or this long after, if its owner asks it to end: enough for the result to reach the clients.
inline constexpr std::chrono::seconds shortest_closing_time{1};

/// A line for the log. It is UTF-8, with no control characters.
struct LogNote {
    enum class Kind : std::uint8_t { warning, script_error, printed };

    Kind kind = Kind::warning;
    std::string text;
};

/// Where a session's payloads go. No call may call the session back.
class PayloadSink {
public:
    virtual void send(transport::ConnectionId id, transport::Bytes payload) = 0;
    /// The session has already forgotten the connection.
    virtual void close(transport::ConnectionId id, transport::Reason reason) = 0;
    /// A session gives each warning once, and one error for each line of its script that fails.
    virtual void log(const LogNote& /*note*/) {}
    /// A character is leaving. It has the fields that it had before the script heard of that.
    virtual void departed(const Standing& /*standing*/) {}

    /// A little of some work, and whether any was left to do. `lane` counts the threads that do it,
    /// from 0 for the caller's. Only `send` may be called on `out`, and for a connection by one
    /// lane only.
    using Step = std::function<bool(std::size_t lane, PayloadSink& out)>;
    /// How many threads `share` can bring.
    virtual std::size_t lanes() const { return 1; }
    /// Takes steps on up to so many threads, this one among them, and returns when all are done.
    virtual void share(std::size_t /*lanes*/, const Step& step) {
        while (step(0, *this)) {
        }
    }

protected:
    ~PayloadSink() = default;
};

/// A tick just played, for a recorder.
struct PlayedTick {
    const TickInput& input;
    std::span<const Member> joined;  ///< One for each of `input.joins`.
    const World& world;              ///< After the tick.
};

struct SessionOptions {
    std::uint32_t snapshot_rate = 30;  ///< A second; the nearest whole number of ticks apart.
    /// The most UDP payload that packed snapshots may take for one client. A client may ask for
    /// less.
    std::uint32_t down_kbit_s = 512;
    /// How long a resumed session keeps a character for a player who has not come back.
    std::chrono::seconds return_time{60};
    std::function<void(const PlayedTick&)> record;
    /// If set, `SessionStats::stages` is measured with it.
    std::function<std::chrono::nanoseconds()> stopwatch;
    Interest interest;
    /// Which of the session's scenes this is. Each reload raises it.
    std::uint32_t generation = 0;
    Table params;  ///< For the script's `on.start`.
    /// For the random numbers of the script's server hooks. No client may be able to guess it.
    std::uint64_t secret_seed = 0;
    /// How long a character waits for its player after a disconnect.
    std::chrono::milliseconds reconnect_time{};
};

struct ConnectionStats {
    transport::ConnectionId id = 0;
    transport::Identity identity;
    PlayerId player = 0;  ///< 0 for a spectator, and while the client loads the level.
    float round_trip_ms = 0;
    float loss_down = 0;  ///< The recent fraction of datagrams lost on the way to the client.
    float loss_up = 0;
    /// What its snapshots may take now. It falls while the path to the client is congested.
    std::uint32_t budget_kbit_s = 0;
    std::uint64_t late_commands = 0;      ///< Arrived after their tick.
    std::uint64_t missing_commands = 0;   ///< Ticks played without their command.
    std::uint64_t repeated_commands = 0;  ///< Those of them in which the last one stood in.
    std::uint64_t bad_payloads = 0;
};

struct StageTimes {
    std::chrono::nanoseconds receive{};
    std::chrono::nanoseconds simulate{};
    std::chrono::nanoseconds record{};
    std::chrono::nanoseconds encode{};
    std::chrono::nanoseconds send{};  ///< Inside `PayloadSink::send`.
};

/// Totals since the session began.
struct SessionStats {
    std::uint64_t snapshots = 0;
    std::uint64_t bad_payloads = 0;  ///< Failed verification, and were dropped.
    std::uint64_t late_commands = 0;
    std::uint64_t missing_commands = 0;
    std::uint64_t repeated_commands = 0;
    std::uint64_t packed_players = 0;      ///< Players' records sent in packed snapshots,
    std::uint64_t packed_player_bits = 0;  ///< and their size.
    std::uint64_t script_errors = 0;       ///< Hooks that failed.
    StageTimes stages;
};

/// One match: a world, its connections and their replication. It does no I/O and reads no clock.
/// All calls to one session come from one thread at a time.
class Session {
public:
    Session(std::shared_ptr<const HostedScene> scene, std::uint64_t seed, SessionOptions options);

    /// Resumes a world that has passed `check_world`. Its characters stand still until their
    /// `members` connect, and leave after `SessionOptions::return_time` if they do not.
    Session(std::shared_ptr<const HostedScene> scene, World world, std::span<const Member> members,
            SessionOptions options);

    ~Session();
    Session(Session&&) noexcept;
    Session& operator=(Session&&) noexcept;

    /// The player enters the world once its client has the level.
    void connect(transport::ConnectionId id, const transport::Identity& identity);

    /// Starts to load its connections' and players' state into the processor's cache, ahead of
    /// their payloads and the tick. It changes nothing but speed.
    void prefetch() const;

    /// `payload` is aligned to 8 bytes. An unknown id is ignored, here and in `disconnect`.
    void receive(transport::ConnectionId id, transport::Bytes payload, transport::Time arrived);

    /// The character leaves after `reconnect_time`, unless its client id connects again before
    /// that.
    void disconnect(transport::ConnectionId id);

    /// The character of a client id that has no connection leaves in the next tick.
    void kick(std::uint64_t client_id);

    /// Gives the script a message from the backend in the next tick, if it declares such a one.
    Result<> tell_game(Message message);

    /// Makes the session over, once any result has had the time to reach its clients.
    void end();

    /// Sends a reliable message to a player's client, or with no player to every client, and
    /// returns to how many. One that is still loading, or lacks the extension, is passed over.
    Result<std::size_t> send_message(std::optional<PlayerId> to, std::string_view name,
                                     const Table& fields);

    /// Plays one tick, whatever has or has not arrived, and sends what is due.
    void tick(transport::Time now, PayloadSink& out);

    /// Goes on under an edited scene of the same tick rate, and returns what the world could not
    /// keep; see `SceneChange`. Clients fetch the scene while they play. Those of the first release
    /// cannot, and are disconnected in the next tick.
    std::vector<std::string> reload(std::shared_ptr<const HostedScene> scene);

    /// Whether the last tick sent snapshots, so that a reload now would cut off no event.
    bool has_sent_all() const;

    /// True `closing_time` after the script's `finish`, or after `end`. Its owner then ends it.
    bool is_over() const;

    const Scene& scene() const;
    const World& world() const;
    /// In id order, those who have yet to come back included.
    const std::vector<Member>& members() const;
    const SessionStats& stats() const;
    std::vector<ConnectionStats> connections() const;
    Scoreboard scoreboard() const;

private:
    class Match;
    std::unique_ptr<Match> match_;
};

}  // namespace footfall::server
