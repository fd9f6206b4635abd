#pragma once

#include "tests/transport/wires.hpp"

namespace footfall::test {

/// A transport server that sends each payload back, and notes all that happens.
class EchoServer : public Wires, ServerEvents {
public:
    Reason refusal = Reason::none;
    std::map<ConnectionId, Sender> senders;
    std::vector<Identity> identities;
    std::vector<Reason> endings;
    std::map<Drop, int> drops;
    int payloads = 0;
    int moves = 0;
    Server server{{.private_key = key, .max_clients = 4}, *this};

    /// Whether a payload goes there and back.
    bool echoes(Caller& caller, const Datagram& payload = {1, 2, 3}) {
        caller.payloads.clear();
        caller.client.send(payload, now, caller.tray);
        run(step);
        return caller.payloads == std::vector<Datagram>{payload};
    }

private:
    void serve(const Route& route, Bytes datagram) override {
        server.receive(route, datagram, now, calendar(), from_server);
    }

    void advance(bool upkeep_is_due) override {
        if (upkeep_is_due) {
            server.update(now, calendar(), from_server);
        }
        for (auto& [id, sender] : senders) {
            sender.update(now, from_server);
        }
    }

    Reason admit(const Identity&) override { return refusal; }

    void connected(ConnectionId id, const Identity& identity, Sender sender) override {
        identities.push_back(identity);
        senders.emplace(id, std::move(sender));
    }

    void confirmed(ConnectionId id) override { senders.at(id).confirm(); }

    void moved(ConnectionId id, const Route& route) override {
        ++moves;
        senders.at(id).move_to(route);
    }

    void received(ConnectionId id, Bytes payload) override {
        ++payloads;
        senders.at(id).send(payload, now, from_server);
    }

    void disconnected(ConnectionId id, Reason reason) override {
        senders.erase(id);
        endings.push_back(reason);
    }

    void refused(const Address&, Reason) override {}
    void dropped(const Address&, Drop drop) override { ++drops[drop]; }
};

}  // namespace footfall::test
