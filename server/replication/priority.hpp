#pragma once

#include "server/replication/selection.hpp"

namespace footfall::server {

/// How urgent each of one client's records is.
struct Priority {
    const SnapshotCache& cache;
    const Audience& audience;
    /// Whether what has just entered or left the view goes ahead of all else.
    bool hurries_crossings = false;
};

/// Keeps the first `essential` picks, and the most urgent of the rest that fit in `room` bits.
/// Urgency grows for as long as a record waits, so none starves.
void keep_most_urgent(const Priority& priority, std::size_t essential, std::size_t room,
                      Selection& selection);

}  // namespace footfall::server
