#include "proto/transport/connections.hpp"

#include <utility>

#include <sodium.h>

#include "proto/transport/wire.hpp"

namespace footfall::transport {
namespace {

/// A connection this silent gives way to a new token with its client id.
constexpr Time abandoned_silence = std::chrono::seconds{1};
constexpr Time straggler_time = std::chrono::seconds{2};

}  // namespace

const Connections::Connection* Connections::find(std::uint64_t client_id) const {
    const auto slot = slot_by_client_id_.find(client_id);
    return slot == slot_by_client_id_.end() ? nullptr : &slots_[slot->second];
}

Connections::Connection* Connections::find(const Address& address) {
    std::uint32_t& recent = recent_slots_[AddressHash{}(address) & (recent_slots_.size() - 1)];
    if (recent < slots_.size() && slots_[recent].id != 0 &&
        slots_[recent].route.remote == address) {
        return &slots_[recent];
    }
    const auto slot = slot_by_address_.find(address);
    return slot != slot_by_address_.end() ? &slots_[recent = slot->second] : nullptr;
}

bool Connections::was_made_by(const OpenToken& token, const Route& route) const {
    const Connection* twin = find(token.client_id);
    return twin != nullptr && twin->route == route &&
           twin->send_key == token.terms.server_to_client;
}

bool Connections::is_taken(std::uint64_t client_id, const Arrival& at) const {
    const Connection* twin = find(client_id);
    if (twin != nullptr && at.now - twin->last_heard < abandoned_silence) {
        return true;
    }
    const auto neighbour = slot_by_address_.find(at.route.remote);
    return neighbour != slot_by_address_.end() && &slots_[neighbour->second] != twin;
}

bool Connections::was_heard(std::uint64_t client_id, Time since) const {
    const Connection* twin = find(client_id);
    return twin != nullptr && twin->last_heard >= since;
}

bool Connections::has_room_for(std::uint64_t client_id) const {
    return slot_by_id_.size() < capacity_ || find(client_id) != nullptr;
}

void Connections::begin(const Identity& identity, const Terms& terms, const Arrival& at) {
    if (const Connection* twin = find(identity.client_id)) {
        end(twin->id, Reason::replaced, at.now, at.out);
    }
    const auto free = std::find_if(slots_.begin(), slots_.end(),
                                   [](const Connection& slot) { return slot.id == 0; });
    const auto index = static_cast<std::uint32_t>(free - slots_.begin());
    slots_.resize(std::max<std::size_t>(slots_.size(), index + 1));
    slots_[index] = {.id = ++last_id_,
                     .client_id = identity.client_id,
                     .route = at.route,
                     .receive_key = terms.client_to_server,
                     .send_key = terms.server_to_client,
                     .last_heard = at.now,
                     .timeout = silence_limit(terms)};
    slot_by_address_.emplace(at.route.remote, index);
    slot_by_client_id_.emplace(identity.client_id, index);
    slot_by_id_.emplace(last_id_, index);
    events_.connected(last_id_, identity, {at.route, terms.server_to_client, index, capacity_});
}

void Connections::end(ConnectionId id, Reason reason, Time now, DatagramSink& out) {
    const auto slot = slot_by_id_.find(id);
    if (slot == slot_by_id_.end()) {
        return;
    }
    Connection& connection = slots_[slot->second];
    // A client that is still in its handshake has not shown that it can be reached.
    for (int i = 0; i < (connection.confirmed ? disconnect_copies : 1); ++i) {
        send_packet({PacketType::disconnect, next_sequence(reason)}, connection.send_key,
                    connection.route, out);
    }
    release(connection, reason, now);
}

void Connections::release(Connection& connection, Reason reason, Time now) {
    const ConnectionId id = connection.id;
    departed_[connection.route.remote] = now + straggler_time;
    slot_by_address_.erase(connection.route.remote);
    slot_by_client_id_.erase(connection.client_id);
    slot_by_id_.erase(id);
    connection = {};
    events_.disconnected(id, reason);
}

Outcome Connections::on_traffic(const Packet& packet, const Arrival& at) {
    Connection* const found = find(at.route.remote);
    if (found == nullptr) {
        return on_stray(at);
    }
    Connection& connection = *found;
    const auto content = open_once(connection, packet);
    if (!content) {
        return content.error();
    }
    if (packet.type == PacketType::disconnect) {
        release(connection, Reason::left, at.now);
        return {};
    }
    hear(connection, at.now);
    if (packet.type == PacketType::payload) {
        events_.received(connection.id, *content);
    }
    return {};
}

/// A connection moves only when its client repeats a cookie that was sent to the new address, so a
/// copy of a genuine packet cannot move it, even one that outruns the original.
Outcome Connections::on_probe(const Packet& packet, const Arrival& at) {
    if (packet.client_index >= slots_.size() || slots_[packet.client_index].id == 0) {
        return on_stray(at);
    }
    Connection& connection = slots_[packet.client_index];
    const auto content = open_once(connection, packet);
    if (!content) {
        return content.error();
    }
    if (connection.route != at.route) {
        if (connection.route.remote != at.route.remote && has(at.route.remote)) {
            return Drop::already_connected;
        }
        if (!WireReader{*content}.expect(cookie(connection, at.route))) {
            send_path_challenge(connection, at.route, at.out);
            return {};
        }
        slot_by_address_.erase(connection.route.remote);
        slot_by_address_.emplace(at.route.remote, packet.client_index);
        connection.route = at.route;
        ++connection.moves;
        events_.moved(connection.id, at.route);
    }
    hear(connection, at.now);
    return {};
}

Outcome Connections::on_stray(const Arrival& at) const {
    return departed_.contains(at.route.remote) ? Outcome{} : Drop::unknown_address;
}

tl::expected<Bytes, Drop> Connections::open_once(Connection& connection, const Packet& packet) {
    if (connection.window.seen(packet.sequence)) {
        return tl::unexpected{Drop::replayed};
    }
    const auto content = open_packet(packet, connection.receive_key, body_);
    if (!content) {
        return tl::unexpected{Drop::undecryptable};
    }
    connection.window.mark(packet.sequence);
    return *content;
}

void Connections::hear(Connection& connection, Time now) {
    connection.last_heard = now;
    if (!std::exchange(connection.confirmed, true)) {
        events_.confirmed(connection.id);
    }
}

std::array<std::uint8_t, 8> Connections::cookie(const Connection& connection,
                                                const Route& route) const {
    std::array<std::uint8_t, 34> subject{};
    WireWriter writer{subject};
    writer.number(connection.id);
    writer.number(connection.moves);
    writer.bytes(route.remote.ip);
    writer.number(route.remote.port);
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), subject.data(), subject.size(), cookie_key_.data());
    return hash;
}

void Connections::send_path_challenge(const Connection& connection, const Route& route,
                                      DatagramSink& out) {
    send_packet({PacketType::path_challenge, next_sequence(), cookie(connection, route)},
                connection.send_key, route, out);
}

void Connections::update(Time now, DatagramSink& out) {
    for (const Connection& connection : slots_) {
        const Time silence = connection.id == 0 ? Time{} : now - connection.last_heard;
        if (silence > connection.timeout) {
            end(connection.id, Reason::timed_out, now, out);
        } else if (silence >= suspicious_silence && connection.confirmed) {
            // A client that still receives at its old address cannot tell that it has a new one.
            send_path_challenge(connection, connection.route, out);
        }
    }
    std::erase_if(departed_, [&](const auto& entry) { return entry.second < now; });
}

}  // namespace footfall::transport
