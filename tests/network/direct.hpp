#pragma once

#include <functional>
#include <vector>

#include "client/core/client_protocol.hpp"
#include "server/session/session.hpp"

namespace footfall::test {

/// Bytes that are aligned as a payload must be.
class Payload {
public:
    explicit Payload(transport::Bytes bytes) : words_(bytes.size() / 8 + 1), size_{bytes.size()} {
        std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(words_.data()));
    }

    transport::Bytes bytes() const {
        return {reinterpret_cast<const std::uint8_t*>(words_.data()), size_};
    }

private:
    std::vector<std::uint64_t> words_;
    std::size_t size_;
};

/// Payloads as files keep them: each after its size in two bytes. A last one may be cut short.
std::vector<Payload> split_payloads(transport::Bytes bytes);
void append_payload(std::vector<std::uint8_t>& bytes, transport::Bytes payload);

/// Gives a function what a session sends.
class SinkOf final : public server::PayloadSink {
public:
    using Send = std::function<void(transport::ConnectionId, transport::Bytes)>;

    explicit SinkOf(Send send = [](auto, auto) {}) : send_{std::move(send)} {}
    void send(transport::ConnectionId id, transport::Bytes payload) override { send_(id, payload); }
    void close(transport::ConnectionId, transport::Reason reason) override { closed = reason; }

    transport::Reason closed = transport::Reason::none;

private:
    Send send_;
};

/// A small room with a lift, a crate and a trigger, in which players soon meet.
Level brawl_room();

/// The length of a tick at 60 Hz.
inline constexpr transport::Time tick_time{16'667};

}  // namespace footfall::test
