#include "server/hub/hub.hpp"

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
        Occupancy& session = entry->second;
        for (const Room::Expulsion& expulsion : session.room->take_expulsions()) {
            server_.disconnect(expulsion.id, expulsion.reason, out);
            replaced_ = {};  // Whatever its reason, no connection follows an expulsion.
        }
        for (const LogNote& note : session.room->take_notes()) {
            events_.noted(entry->first, note);
        }
        const bool over = session.room->progress().over;
        if (over) {
            dismiss(session, out);
        }
        if (!session.players.empty() || !session.spectators.empty() || !session.awaited.empty()) {
            session.last_occupied = now;
        } else if (over || now - session.last_occupied >= options_.empty_timeout) {
            events_.ended(session.room);
            entry = sessions_.erase(entry);
            continue;
        }
        if (now >= session.awaited_until) {
            session.awaited.clear();
        }
        ++entry;
    }
}

void Hub::dismiss(Occupancy& session, transport::DatagramSink& out) {
    std::vector<ConnectionId> ids;
    for (const auto& [id, guest] : guests_) {
        if (guest.session == &session) {
            ids.push_back(id);
        }
    }
    for (const ConnectionId id : ids) {
        server_.disconnect(id, Reason::match_over, out);
    }
    session.awaited.clear();
}

void Hub::start(RoomPlan plan, transport::Time now) {
    Occupancy& session = sessions_[plan.description.session];
    assert(!session.room);
    if (plan.resume_from) {
        for (const recording::Member& member : plan.resume_from->members) {
            session.awaited.insert(member.client_id);
        }
        session.awaited_until = now + plan.session.return_time;
    }
    session.last_occupied = now;
    session.room = std::make_shared<Room>(std::move(plan));
    ++counts_.sessions_started;
    events_.started(session.room);
}

void Hub::shut_down(transport::DatagramSink& out) {
    drain();
    while (!guests_.empty()) {
        server_.disconnect(guests_.begin()->first, Reason::shutdown, out);
    }
    for (const auto& [name, session] : std::exchange(sessions_, {})) {
        events_.ended(session.room);
    }
}

void Hub::set_public_addresses(std::vector<transport::Address> addresses) {
    server_.set_public_addresses(std::move(addresses));
}

Reason Hub::admit(const Identity& identity) {
    if (draining_) {
        return Reason::draining;
    }
    const auto found = sessions_.find(identity.session);
    if (found == sessions_.end()) {
        return sessions_.size() < options_.max_sessions ? Reason::none : Reason::server_full;
    }
    const Occupancy& session = found->second;
    const std::uint64_t id = identity.client_id;
    const bool has_place =
        identity.role == Role::spectator
            ? session.spectators.contains(id) || session.spectators.size() < max_spectators
            : session.players.contains(id) || session.awaited.contains(id) ||
                  session.players.size() + session.awaited.size() < options_.max_players;
    return has_place ? Reason::none : Reason::session_full;
}

void Hub::connected(ConnectionId id, const Identity& identity, transport::Sender sender) {
    if (!sessions_.contains(identity.session)) {
        RoomPlan plan = events_.plan(identity.session);
        plan.description.session = identity.session;
        start(std::move(plan), now_);
    }
    Occupancy& session = sessions_.at(identity.session);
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

void Hub::received(ConnectionId id, transport::Bytes payload) {
    Guest& guest = guests_.at(id);
    const auto second = std::chrono::floor<std::chrono::seconds>(now_);
    if (std::exchange(guest.second, second) != second) {
        guest.payloads_in_second = 0;
    }
    if (++guest.payloads_in_second > max_payloads_per_second) {
        dropped(guest.address, Drop::too_fast);
    } else if (!guest.session->room->post(id, payload, now_)) {
        dropped(guest.address, Drop::session_behind);
    }
}

void Hub::disconnected(ConnectionId id, Reason reason) {
    const Guest guest = std::move(guests_.extract(id).mapped());
    Occupancy& session = *guest.session;
    const bool is_player = guest.identity.role == Role::player;
    (is_player ? session.players : session.spectators).erase(guest.identity.client_id);
    --(is_player ? counts_.players : counts_.spectators);
    ++counts_.disconnects.at(static_cast<std::size_t>(reason));
    session.last_occupied = now_;
    if (reason == Reason::replaced) {
        replaced_ = {id, session.room.get()};
    } else {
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
