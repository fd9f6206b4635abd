#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "client/core/decoding.hpp"
#include "client/core/scene_cache.hpp"
#include "client/core/view.hpp"
#include "proto/link/message.hpp"
#include "proto/snapshot/dialect.hpp"
#include "proto/snapshot/timed_event.hpp"
#include "proto/transport/client.hpp"
#include "proto/transport/datagram.hpp"

namespace footfall::client {

struct ClientOptions {
    bool predict = true;
    std::uint32_t send_rate = 30;   ///< Packets a second, at most one a tick.
    std::uint32_t down_kbit_s = 0;  ///< Asks for a budget below the server's own; 0 does not.
    /// How long before its tick a command should arrive, beyond what jitter and loss call for.
    transport::Time safety{20'000};
    std::shared_ptr<SceneCache> scenes;  ///< Optional.
    /// For a bot, in place of `set_input`: called once for each tick. The world holds the own
    /// player at its newest, and of the others their avatars as last received, without IK.
    std::function<Command(const Scene&, const World&, PlayerId)> controller;
    /// The latest to ask the server for.
    snapshot::Dialect dialect = snapshot::latest_dialect;
    /// Gives each event in the update whose view shows it, and not as it arrives. The own player's
    /// are then predicted.
    bool sync_events = false;
    Decoding decoding = Decoding::all;
    /// Asks for the own player's exact state even without `predict`.
    bool exact_own = false;
};

enum class ClientPhase : std::uint8_t {
    connecting,
    loading,  ///< Receiving the level and the tuning, then waiting for the first snapshot.
    playing,  ///< Or spectating.
    ended,    ///< `Client::explanation` says why.
};

struct ClientStats {
    float round_trip_ms = 0;
    float loss = 0;              ///< The recent fraction of the server's datagrams that were lost.
    float interpolation_ms = 0;  ///< How far behind the newest snapshots the others are shown.
    float prediction_ms = 0;     ///< How far ahead of them the own player is.
    std::uint64_t snapshots = 0;
    std::uint64_t corrections = 0;  ///< Times that the server's own player was not as predicted.
    std::uint64_t bad_payloads = 0;
    std::uint64_t bytes_down = 0;  ///< Of UDP payload, since the start.
    std::uint64_t bytes_up = 0;
    std::uint64_t scene_bytes_received = 0;  ///< Of the level, tuning and script,
    std::uint64_t scene_bytes = 0;           ///< out of this many.
};

/// A player's or spectator's end of a session. It does no I/O and reads no clock. In each frame:
/// `receive` what has arrived, `set_input`, `update`, and then draw `view` and act on `events`.
class Client {
public:
    Client(transport::ConnectToken token, ClientOptions options, transport::Time now);
    ~Client();
    Client(Client&&) noexcept;
    Client& operator=(Client&&) noexcept;

    void receive(const transport::Address& from, transport::Bytes datagram, transport::Time now);

    /// Movement, look and the held buttons stay until the next call. Each press gets a tick of its
    /// own, however many calls fall between two ticks. `Command::rewind` is filled in by the
    /// client.
    void set_input(const Command& input);

    /// Sends the game a reliable message, whose fields are from `codec::encode_table`. Refuses one
    /// that is malformed, too large or not declared by the script, and any while too many wait or
    /// there is no own player.
    Result<> send_message(const link::EncodedMessage& message);

    /// Takes in the snapshots, makes and predicts the commands that are due, and sends.
    void update(transport::Time now, transport::DatagramSink& out);

    /// From `Decoding::own` to `players`. They appear within about `kept_snapshots`, when the
    /// server has stopped coding them against baselines that this client passed over.
    void decode_players();

    void disconnect(transport::DatagramSink& out);

    ClientPhase phase() const;
    /// Once ended, why, for a person.
    std::string explanation() const;
    /// What the server gave as its reason for refusing or ending the connection, if it did.
    transport::Reason reason() const;
    transport::ClientState connection_state() const;
    /// The one of the token's servers that is being tried or used.
    const transport::Address& server() const;

    /// Null until the level has loaded. When the server reloads its game, the client plays on while
    /// it fetches the new scene, and an `update` then replaces this one.
    const Scene* scene() const;
    /// Which of the session's scenes that is.
    std::uint32_t generation() const;
    /// Whether a later one is on its way.
    bool reloading() const;
    /// 0 for a spectator, and until playing.
    PlayerId player() const;
    bool predicting() const;
    /// Empty, or why prediction is off although it was asked for.
    const std::string& warning() const;

    /// The world at the time of the last `update`. It is built by this call, so a bot that never
    /// asks pays nothing for it. Empty until playing.
    const View& view();
    /// Those that the last `update` took in. Each event is given once: in the server's order, or
    /// with `sync_events` in the order that they are shown. Those of the own player's predicted
    /// hooks and moves always come when they are predicted.
    std::span<const snapshot::TimedEvent> events() const;
    /// For one of those: a row of its declaration's layout, or nothing if it is built in.
    ConstRow event_fields(const Event& event) const;
    /// The server's messages that the last `update` took in. Their names are followed by a zero.
    std::span<const link::EncodedMessage> messages() const;
    /// Empty if the player has none, or if it has not arrived yet.
    std::string_view name_of(PlayerId player) const;
    ClientStats stats() const;

private:
    class Machine;
    std::unique_ptr<Machine> machine_;
};

}  // namespace footfall::client
