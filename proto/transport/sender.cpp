#include "proto/transport/sender.hpp"

#include "proto/transport/packet.hpp"
#include "proto/transport/wire.hpp"

namespace footfall::transport {

Sender::Sender(const Route& route, const Key& key, std::uint32_t client_index,
               std::uint32_t max_clients)
    : route_{route},
      key_{key},
      client_index_{client_index},
      max_clients_{max_clients},
      sequence_{first_sequence()} {}

void Sender::send(Bytes payload, Time now, DatagramSink& out) {
    if (!confirmed_) {
        send_keep_alive(now, out);
    }
    send_packet({PacketType::payload, sequence_++, payload}, key_, route_, out);
    keep_alive_due_ = now + send_interval;
}

void Sender::update(Time now, DatagramSink& out) {
    if (now >= keep_alive_due_) {
        send_keep_alive(now, out);
    }
}

void Sender::send_keep_alive(Time now, DatagramSink& out) {
    std::array<std::uint8_t, 8> body{};
    WireWriter writer{body};
    writer.number(client_index_);
    writer.number(max_clients_);
    send_packet({PacketType::keep_alive, sequence_++, body}, key_, route_, out);
    keep_alive_due_ = now + send_interval;
}

}  // namespace footfall::transport
