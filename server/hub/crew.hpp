#pragma once

#include <cstddef>
#include <functional>

#include "proto/transport/datagram.hpp"

namespace footfall::server {

/// Threads that can lend a hand with one room's tick, when they have nothing else to do.
class Crew {
public:
    /// Does a little, and returns whether any was left to do. `lane` counts the threads that take
    /// steps, from 0 for the caller's, and `out` is that thread's own.
    using Step = std::function<bool(std::size_t lane, transport::DatagramSink& out)>;

    /// The caller's thread included.
    virtual std::size_t size() const = 0;
    /// Takes steps on up to `lanes` threads, and returns when all are done. The caller's thread
    /// takes all that no other does.
    virtual void share(std::size_t lanes, const Step& step) = 0;

protected:
    ~Crew() = default;
};

}  // namespace footfall::server
