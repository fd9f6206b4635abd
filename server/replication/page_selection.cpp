#include "server/replication/page_selection.hpp"

#include <algorithm>
#include <utility>

#include "server/replication/plain_pages.hpp"

namespace footfall::server {
namespace {

/// Keeps those that have waited longest.
void limit_pages(std::vector<Pick>& pages, std::span<const DeliveryTracker::Mark> marks) {
    const auto past_limit = [&] {
        std::size_t bits = 0;
        return std::ranges::find_if(pages, [&](const Pick& page) {
            return (bits += bits_of(page, nullptr)) > 8 * max_snapshot_page_bytes;
        });
    };
    if (past_limit() == pages.end()) {
        return;
    }
    std::ranges::sort(pages, {}, [&](const Pick& page) {
        return std::pair{marks[page.header.slot].sent, page.header.slot};
    });
    pages.erase(past_limit(), pages.end());
    std::ranges::sort(pages, {}, [](const Pick& page) { return page.header.slot; });
}

}  // namespace

void select_pages(RecordEncoder& encoder, Peer& peer, const SlotSet& postponed,
                  std::vector<Pick>& urgent, std::vector<Pick>& others) {
    using snapshot::PageForm;
    urgent.clear();
    others.clear();
    const PageCache& pages = encoder.cache().pages();
    if (pages.slots().empty()) {
        return;
    }
    const auto marks = peer.delivery.marks(snapshot::Kind::page, pages.slots().size());
    peer.pages.review(pages, marks, encoder.cache().number(), [&](std::size_t i, PageForm form) {
        if (form == PageForm::changes && postponed.has(i)) {
            return;
        }
        const PageCache::Slot& slot = pages.slots()[i];
        const bool shown = form == PageForm::changes || form == PageForm::whole;
        const std::size_t plain_bytes =
            shown ? plain_page_overhead_bytes + slot.page->plain_bytes : plain_empty_page_bytes;
        const auto index = static_cast<std::uint16_t>(i);
        const bool is_own = shown && peer.exact && slot.name.holder == snapshot::player_holder &&
                            slot.name.id == peer.player;
        (is_own ? urgent : others)
            .push_back(
                {{snapshot::Kind::page, 0, index},
                 peer.packed ? encoder.page_body(i, form, marks[i].acked) : plain_body(plain_bytes),
                 1,
                 shown ? index : no_slot});
    });
    // A smaller budget makes its own choice, which also weighs distance.
    if (peer.budget.bytes() > max_snapshot_page_bytes) {
        limit_pages(others, marks);
    }
}

}  // namespace footfall::server
