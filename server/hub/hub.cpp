#include "server/hub/hub.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace footfall::server {

using transport::Drop;
using transport::Identity;
using transport::Reason;
using transport::Role;

Hub::Hub(HubOptions options, HubEvents& events)
    : options_{std::move(options)},
      events_{events},
      server_{{options_.key, options_.public_addresses,
               options_.max_sessions * (options_.max_players + max_spectators)},
              *this} {}

void Hub::receive(const transport::Route& route, transport::Bytes datagram, transport::Time now,
                  std::uint64_t unix_seconds, transport::DatagramSink& out) {
    now_ = now;
    server_.receive(route, datagram, now, unix_seconds, out);
}

void Hub::update(transport::Time now, std::uint64_t unix_seconds, transport::DatagramSink& out) {
    now_ = now;
    server_.update(now, unix_seconds, out);
    for (auto entry = sessions_.begin(); entry != sessions_.end();) {
        collect_from(*entry->second.room, out);
        if (const std::optional<Ending> ending = review(entry->second, out)) {
            events_.ended(entry->second.room, *ending);
            entry = sessions_.erase(entry);
        } else {
            ++entry;
        }
    }
}

void Hub::collect_from(Room& room, transport::DatagramSink& out) {
    for (const Room::Expulsion& expulsion : room.take_expulsions()) {
        server_.disconnect(expulsion.id, expulsion.reason, out);
        replaced_ = {};  // Whatever its reason, no connection follows an expulsion.
    }
    for (const LogNote& note : room.take_notes()) {
        events_.noted(room.name(), note);
    }
    for (const Standing& standing : room.take_departures()) {
        events_.departed(room, standing);
    }
}

std::optional<Ending> Hub::review(Occupancy& session, transport::DatagramSink& out) {
    if (const RoomProgress progress = session.room->progress(); progress.over) {
        session.closing = true;
        dismiss(session, {}, progress.has_result ? Reason::match_over : Reason::ended_by_backend,
                out);
        return progress.has_result ? Ending::finished : Ending::deleted;
    }
    if (!session.players.empty() || !session.spectators.empty() || !session.awaited.empty()) {
        session.last_occupied = now_;
        std::erase_if(session.awaited, [&](const auto& place) { return now_ >= place.second; });
        return std::nullopt;
    }
    const transport::Time patience =
        session.waiting ? options_.wait_timeout : options_.empty_timeout;
    if (session.deleted || now_ - session.last_occupied < patience) {
        return std::nullopt;
    }
    return session.waiting ? Ending::unused : Ending::empty;
}

void Hub::dismiss(Occupancy& session, std::optional<std::uint64_t> client_id, Reason reason,
                  transport::DatagramSink& out) {
    std::vector<ConnectionId> ids;
    for (const auto& [id, guest] : guests_) {
        if (guest.session == &session && (!client_id || *client_id == guest.identity.client_id)) {
            ids.push_back(id);
        }
    }
    for (const ConnectionId id : ids) {
        server_.disconnect(id, reason, out);
    }
}

Hub::Occupancy* Hub::occupancy_of(const Room& room) {
    const auto found = sessions_.find(room.name());
    return found != sessions_.end() && found->second.room.get() == &room ? &found->second : nullptr;
}

Hub::Kick Hub::kick(const Room& room, std::uint64_t client_id, transport::DatagramSink& out) {
    Occupancy* session = occupancy_of(room);
    if (session == nullptr) {
        return Kick::too_late;
    }
    if (session->kicked.size() >= max_kicked_ids && !session->kicked.contains(client_id)) {
        return Kick::too_many;
    }
    const bool was_present = session->players.contains(client_id) ||
                             session->spectators.contains(client_id) ||
                             session->awaited.contains(client_id);
    session->kicked.insert(client_id);
    dismiss(*session, client_id, Reason::kicked, out);
    session->awaited.erase(client_id);
    session->room->post(Room::Kick{client_id});
    return was_present ? Kick::removed : Kick::barred;
}

void Hub::end(const Room& room) {
    if (Occupancy* session = occupancy_of(room)) {
        session->deleted = true;
        session->room->post(Room::End{});
    }
}

void Hub::start(RoomPlan plan, transport::Time now) {
    Occupancy& session = sessions_[plan.description.session];
    assert(!session.room);
    if (plan.resume_from) {
        for (const recording::Member& member : plan.resume_from->members) {
            session.awaited[member.client_id] = now + plan.session.return_time;
        }
    }
    session.kicked = std::move(plan.kicked);
    session.max_players = std::min(plan.max_players.value_or(UINT32_MAX), options_.max_players);
    session.reconnect_time = plan.session.reconnect_time;
    session.waiting = plan.waits;
    session.last_occupied = now;
    session.room = std::make_shared<Room>(std::move(plan));
    for (const std::uint64_t client_id : session.kicked) {
        if (session.awaited.erase(client_id) > 0) {  // A crash came before the kick was recorded.
            session.room->post(Room::Kick{client_id});
        }
    }
    ++counts_.sessions_started;
    events_.started(session.room);
}

void Hub::shut_down(transport::DatagramSink& out) {
    drain();
    for (auto& [name, session] : sessions_) {
        session.closing = true;
    }
    while (!guests_.empty()) {
        server_.disconnect(guests_.begin()->first, Reason::shutdown, out);
    }
    for (const auto& [name, session] : std::exchange(sessions_, {})) {
        events_.ended(session.room, session.deleted ? Ending::deleted : Ending::shutdown);
    }
}

void Hub::set_public_addresses(std::vector<transport::Address> addresses) {
    server_.set_public_addresses(std::move(addresses));
}

Reason Hub::admit(const Identity& identity) {
    const auto found = sessions_.find(identity.session);
    // A drain lets matches finish, so it lets a player come back to one.
    if (draining_ &&
        (found == sessions_.end() || found->second.reconnect_time == transport::Time{} ||
         !(found->second.awaited.contains(identity.client_id) ||
           found->second.players.contains(identity.client_id)))) {
        return Reason::draining;
    }
    if (found == sessions_.end()) {
        if (const Reason reason = events_.bars(identity.session); reason != Reason::none) {
            return reason;
        }
        return sessions_.size() < options_.max_sessions ? Reason::none : Reason::server_full;
    }
    const Occupancy& session = found->second;
    const std::uint64_t id = identity.client_id;
    if (session.kicked.contains(id) || session.deleted) {
        return session.deleted ? Reason::ended_by_backend : Reason::kicked;
    }
    const bool has_place =
        identity.role == Role::spectator
            ? session.spectators.contains(id) || session.spectators.size() < max_spectators
            : session.players.contains(id) || session.awaited.contains(id) ||
                  session.players.size() + session.awaited.size() < session.max_players;
    return has_place ? Reason::none : Reason::session_full;
}

void Hub::connected(ConnectionId id, const Identity& identity, transport::Sender sender) {
    if (!sessions_.contains(identity.session)) {
        RoomPlan plan = events_.plan(identity.session);
        plan.description.session = identity.session;
        start(std::move(plan), now_);
    }
    Occupancy& session = sessions_.at(identity.session);
    session.waiting = false;
    if (identity.role == Role::player) {
        session.players.insert(identity.client_id);
        session.awaited.erase(identity.client_id);
        counts_.peak_players = std::max(counts_.peak_players, ++counts_.players);
    } else {
        session.spectators.insert(identity.client_id);
        ++counts_.spectators;
    }
    ++counts_.connections;
    guests_.emplace(id, Guest{identity, sender.route().remote, &session});
    inlets_.push_back({id, session.room.get()});
    events_.joined(identity, sender.route().remote);

    // One notice for both, so that no tick can fall between them and remove the character.
    const auto [old_id, old_room] = std::exchange(replaced_, {});
    if (old_room != nullptr && old_room != session.room.get()) {
        old_room->post(Room::Left{old_id});
    }
    session.room->post(Room::Joined{id, identity, std::move(sender), old_id});
}

void Hub::confirmed(ConnectionId id) {
    guests_.at(id).session->room->post(Room::Confirmed{id});
}

void Hub::moved(ConnectionId id, const transport::Route& route) {
    Guest& guest = guests_.at(id);
    guest.address = route.remote;
    guest.session->room->post(Room::Moved{id, route});
    ++counts_.address_changes;
}

/// Ids are given in turn, so the search begins where this one would be if none before it had left.
std::vector<Hub::Inlet>::iterator Hub::inlet_of(ConnectionId id) {
    const std::size_t last = std::min<ConnectionId>(id - inlets_.front().id, inlets_.size() - 1);
    const auto guess = inlets_.begin() + static_cast<std::ptrdiff_t>(last);
    return guess->id == id ? guess
                           : std::ranges::lower_bound(inlets_.begin(), guess, id, {}, &Inlet::id);
}

void Hub::received(ConnectionId id, transport::Bytes payload) {
    Inlet& inlet = *inlet_of(id);
    const auto second = std::chrono::floor<std::chrono::seconds>(now_);
    if (std::exchange(inlet.second, second) != second) {
        inlet.payloads_in_second = 0;
    }
    if (++inlet.payloads_in_second > max_payloads_per_second) {
        dropped(guests_.at(id).address, Drop::too_fast);
    } else if (!inlet.room->post(id, payload, now_)) {
        dropped(guests_.at(id).address, Drop::session_behind);
    }
}

void Hub::disconnected(ConnectionId id, Reason reason) {
    const Guest guest = std::move(guests_.extract(id).mapped());
    inlets_.erase(inlet_of(id));
    Occupancy& session = *guest.session;
    const bool is_player = guest.identity.role == Role::player;
    (is_player ? session.players : session.spectators).erase(guest.identity.client_id);
    --(is_player ? counts_.players : counts_.spectators);
    ++counts_.disconnects.at(static_cast<std::size_t>(reason));
    session.last_occupied = now_;
    if (is_player && session.reconnect_time > transport::Time{}) {
        session.awaited[guest.identity.client_id] = now_ + session.reconnect_time;
    }
    if (reason == Reason::replaced) {
        replaced_ = {id, session.room.get()};
    } else if (!session.closing) {
        session.room->post(Room::Left{id});
    }
    events_.left(guest.identity, reason);
}

void Hub::refused(const transport::Address& from, Reason reason) {
    ++counts_.refusals.at(static_cast<std::size_t>(reason));
    events_.refused(from, reason);
}

void Hub::dropped(const transport::Address& from, Drop drop) {
    ++counts_.drops.at(static_cast<std::size_t>(drop));
    events_.dropped(from, drop);
}

}  // namespace footfall::server
