#pragma once

#include "server/replication/selection.hpp"

namespace footfall::server {

/// However large a client's budget is. One of its packets acknowledges only 32 datagrams.
inline constexpr std::size_t max_snapshot_page_bytes = 12U << 10U;

/// Picks the pages of a script's state that a peer lacks. A predicting client needs its own
/// player's with its exact state, so those replace `urgent`. The rest replace `others`.
void select_pages(RecordEncoder& encoder, Peer& peer, const SlotSet& postponed,
                  std::vector<Pick>& urgent, std::vector<Pick>& others);

}  // namespace footfall::server
