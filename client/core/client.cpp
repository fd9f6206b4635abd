#include "client/core/client.hpp"

#include "client/core/client_protocol.hpp"
#include "proto/transport/client.hpp"

namespace footfall {

/// Joins a participant to its connection, and counts what the connection sends.
class Client::Machine final : public transport::DatagramSink {
public:
    Machine(transport::ConnectToken token, ClientOptions options, transport::Time now)
        : connection{std::move(token), now}, participant{std::move(options)} {}

    transport::DatagramSink& counting(transport::DatagramSink& out) {
        out_ = &out;
        return *this;
    }

    void send(const transport::Route& route, transport::Bytes datagram) override {
        bytes_up += datagram.size();
        out_->send(route, datagram);
    }

    transport::Client connection;
    Participant participant;
    std::uint64_t bytes_down = 0;
    std::uint64_t bytes_up = 0;

private:
    transport::DatagramSink* out_ = nullptr;
};

Client::Client(transport::ConnectToken token, ClientOptions options, transport::Time now)
    : machine_{std::make_unique<Machine>(std::move(token), std::move(options), now)} {}

Client::~Client() = default;
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;

void Client::receive(const transport::Address& from, transport::Bytes datagram,
                     transport::Time now) {
    machine_->bytes_down += datagram.size();
    if (const transport::Bytes payload = machine_->connection.receive(from, datagram, now);
        !payload.empty()) {
        machine_->participant.receive(payload, now);
    }
}

void Client::set_input(const Command& input) {
    machine_->participant.set_input(input);
}

void Client::update(transport::Time now, transport::DatagramSink& out) {
    transport::Client& connection = machine_->connection;
    Participant& participant = machine_->participant;
    transport::DatagramSink& sink = machine_->counting(out);
    if (connection.connected()) {
        if (const transport::Bytes payload = participant.update(now); !payload.empty()) {
            connection.send(payload, now, sink);
        }
        if (!participant.failure().empty()) {
            connection.disconnect(sink);
        }
    } else if (Play* play = participant.play()) {
        play->take_events();
    }
    connection.update(now, sink);
}

void Client::disconnect(transport::DatagramSink& out) {
    machine_->connection.disconnect(machine_->counting(out));
}

ClientPhase Client::phase() const {
    if (!machine_->connection.connected()) {
        return machine_->connection.ended() ? ClientPhase::ended : ClientPhase::connecting;
    }
    const Play* play = machine_->participant.play();
    return play != nullptr && play->started() ? ClientPhase::playing : ClientPhase::loading;
}

std::string Client::explanation() const {
    const std::string& failure = machine_->participant.failure();
    return failure.empty() ? machine_->connection.explanation() : failure;
}

transport::Reason Client::reason() const {
    return machine_->connection.reason();
}

const transport::Address& Client::server() const {
    return machine_->connection.server();
}

const Scene* Client::scene() const {
    const Play* play = machine_->participant.play();
    return play != nullptr ? &play->scene() : nullptr;
}

PlayerId Client::player() const {
    const Play* play = machine_->participant.play();
    return play != nullptr && play->started() ? play->player() : 0;
}

bool Client::predicting() const {
    return machine_->participant.predicts() && player() != 0;
}

const std::string& Client::warning() const {
    return machine_->participant.warning();
}

const View& Client::view() {
    static const View nothing;
    Play* play = machine_->participant.play();
    return play != nullptr ? play->view() : nothing;
}

std::span<const TimedEvent> Client::events() const {
    const Play* play = machine_->participant.play();
    return play != nullptr ? play->events() : std::span<const TimedEvent>{};
}

std::string_view Client::name_of(PlayerId player) const {
    const Play* play = machine_->participant.play();
    return play != nullptr ? play->replica().name_of(player) : std::string_view{};
}

ClientStats Client::stats() const {
    ClientStats stats = machine_->participant.stats();
    stats.bytes_down = machine_->bytes_down;
    stats.bytes_up = machine_->bytes_up;
    return stats;
}

}  // namespace footfall
