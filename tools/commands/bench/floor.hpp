#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/result.hpp"

namespace footfall::bench {

/// The datagrams that pass between a server and some of its clients in one tick.
struct Exchange {
    struct Crossing {
        std::uint16_t port = 0;   ///< Tells the clients apart.
        std::uint16_t bytes = 0;  ///< Of UDP payload.
    };

    std::vector<Crossing> up;
    std::vector<Crossing> down;
};

/// Processor time, in seconds.
struct FloorTimes {
    double server = 0;
    double clients = 0;
};

/// The least that a server and its clients could do: encrypt, send, receive and decrypt datagrams
/// of the same sizes, with the same cipher, socket calls and batches, and nothing else.
class Floor {
public:
    static Result<std::unique_ptr<Floor>> open(std::size_t clients);
    ~Floor();

    /// It may name as many ports, over all calls, as there are clients.
    void carry(const Exchange& exchange);

    /// Since the start. An error if datagrams have gone missing, which would flatter the floor.
    Result<FloorTimes> times() const;

private:
    struct Ends;
    explicit Floor(std::unique_ptr<Ends> ends);

    std::unique_ptr<Ends> ends_;
};

}  // namespace footfall::bench
