#include <chrono>
#include <cmath>

#include "client/capi/game.hpp"
#include "client/socket/udp_socket.hpp"

namespace footfall::capi {
namespace {

/// A flood cannot hold a frame up for longer than it takes to refuse this many.
constexpr int max_datagrams_per_update = 4096;

FootfallEnding ending_for(transport::Reason reason) {
    using enum transport::Reason;
    switch (reason) {
        case session_full:
            return FOOTFALL_ENDING_SESSION_FULL;
        case server_full:
            return FOOTFALL_ENDING_SERVER_FULL;
        case draining:
        case shutdown:
            return FOOTFALL_ENDING_SHUTDOWN;
        case other_version:
            return FOOTFALL_ENDING_OTHER_VERSION;
        case timed_out:
            return FOOTFALL_ENDING_TIMED_OUT;
        case replaced:
            return FOOTFALL_ENDING_REPLACED;
        case match_over:
            return FOOTFALL_ENDING_MATCH_OVER;
        case kicked:
            return FOOTFALL_ENDING_KICKED;
        case ended_by_backend:
            return FOOTFALL_ENDING_BY_BACKEND;
        case no_such_session:
            return FOOTFALL_ENDING_NO_SUCH_SESSION;
        case already_connected:
            return FOOTFALL_ENDING_ALREADY_CONNECTED;
        default:
            return FOOTFALL_ENDING_OTHER;
    }
}

FootfallEnding ending_of(const client::Client& client) {
    using enum transport::ClientState;
    if (client.phase() != client::ClientPhase::ended) {
        return FOOTFALL_ENDING_NONE;
    }
    switch (client.connection_state()) {
        case request_timed_out:
        case response_timed_out:
            return FOOTFALL_ENDING_NO_ANSWER;
        case timed_out:
            return FOOTFALL_ENDING_TIMED_OUT;
        case token_expired:
            return FOOTFALL_ENDING_TOKEN_EXPIRED;
        case token_for_other_version:
            return FOOTFALL_ENDING_OTHER_VERSION;
        default:
            return ending_for(client.reason());
    }
}

class RemoteGame final : public Game {
public:
    RemoteGame(client::UdpSocket socket, transport::ConnectToken token,
               const client::ClientOptions& options)
        : socket_{std::move(socket)}, client_{std::move(token), options, {}} {}

    ~RemoteGame() override { client_.disconnect(socket_); }

    void set_input(const Command& input) override { client_.set_input(input); }

    Result<> send_message(const link::EncodedMessage& message) override {
        return client_.send_message(message);
    }

    Result<> update(double seconds, std::vector<LogLine>& log) override {
        const transport::Time now{std::llround(seconds * 1e6)};
        const client::ClientPhase before = client_.phase();
        const std::uint32_t old_generation = generation();
        for (int i = 0; i < max_datagrams_per_update; ++i) {
            const auto datagram = socket_.receive();
            if (!datagram) {
                break;
            }
            client_.receive(datagram->from, datagram->bytes, now);
        }
        client_.update(now, socket_);
        if (client_.phase() != before) {
            report(log);
        }
        if (before == client::ClientPhase::playing && generation() != old_generation) {
            log.push_back({FOOTFALL_LOG_INFO, "the server has reloaded the game"});
            // Even the last picture must fit the scene.
            view_ = client_.view();
        }
        if (client_.phase() == client::ClientPhase::ended) {
            return fail(client_.explanation());
        }
        view_ = client_.view();
        return {};
    }

    const Scene* scene() const override { return client_.scene(); }
    std::uint32_t generation() const override { return client_.generation(); }
    const client::View& view() const override { return view_; }
    std::span<const snapshot::TimedEvent> events() const override { return client_.events(); }
    ConstRow event_fields(const Event& event) const override { return client_.event_fields(event); }
    std::span<const link::EncodedMessage> messages() const override { return client_.messages(); }
    std::string_view name_of(PlayerId player) const override { return client_.name_of(player); }

    FootfallStatus status() const override {
        static_assert(static_cast<int>(client::ClientPhase::ended) == FOOTFALL_PHASE_ENDED);
        const client::ClientStats stats = client_.stats();
        const auto total = static_cast<float>(std::max<std::uint64_t>(stats.scene_bytes, 1));
        return {.phase = static_cast<FootfallPhase>(client_.phase()),
                .progress =
                    scene() != nullptr ? 1 : static_cast<float>(stats.scene_bytes_received) / total,
                .own_id = client_.player(),
                .predicting = client_.predicting(),
                .round_trip = stats.round_trip_ms / 1000,
                .loss = stats.loss,
                .corrections = stats.corrections,
                .snapshots = stats.snapshots,
                .bytes_received = stats.bytes_down,
                .bytes_sent = stats.bytes_up,
                .reloading = client_.reloading(),
                .ending = ending_of(client_)};
    }

private:
    void report(std::vector<LogLine>& log) const {
        if (client_.phase() == client::ClientPhase::ended) {
            const bool expected = client_.reason() == transport::Reason::match_over ||
                                  client_.reason() == transport::Reason::ended_by_backend;
            const FootfallLogLevel level = expected ? FOOTFALL_LOG_INFO : FOOTFALL_LOG_ERROR;
            log.push_back({level, client_.explanation()});
        } else if (client_.phase() == client::ClientPhase::playing) {
            log.push_back({FOOTFALL_LOG_INFO, "joined " + to_string(client_.server())});
            if (!client_.warning().empty()) {
                log.push_back({FOOTFALL_LOG_WARNING, client_.warning()});
            }
        }
    }

    client::UdpSocket socket_;
    client::Client client_;
    client::View view_;  ///< A copy, so that it outlasts the connection.
};

}  // namespace

Result<std::unique_ptr<Game>> make_remote_game(transport::ConnectToken token,
                                               const client::ClientOptions& options) {
    auto socket = client::UdpSocket::open();
    if (!socket) {
        return fail(socket.error());
    }
    return std::make_unique<RemoteGame>(std::move(*socket), std::move(token), options);
}

}  // namespace footfall::capi
