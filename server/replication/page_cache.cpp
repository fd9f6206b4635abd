#include "server/replication/page_cache.hpp"

#include <array>

namespace footfall::server {
namespace {

std::uint32_t team_of_player(const World& world, PlayerId id) {
    const Player* player = find_player(world, id);
    return player != nullptr ? player->team : 0;
}

}  // namespace

PageCache::PageCache(const Declarations& declared) : book_{declared} {}

void PageCache::add_sources(std::size_t holder, std::uint32_t id, ConstRow row, Allegiance owner) {
    for (std::size_t index = 0; index < book_.of_holder(holder).size(); ++index) {
        sources_.push_back(
            {std::uint64_t{holder + 1} << 48U | std::uint64_t{id} << 16U | index,
             {static_cast<std::uint8_t>(holder), id, static_cast<std::uint16_t>(index)},
             row,
             owner});
    }
}

void PageCache::list_sources(const World& world) {
    const GameState& game = world.game;
    sources_.clear();
    add_sources(snapshot::match_holder, 0, game.match, {});
    for (std::size_t i = 0; i < game.players.size(); ++i) {
        const PlayerId id = game.players.ids[i];
        add_sources(snapshot::player_holder, id, game.players[i], {id, team_of_player(world, id)});
    }
    for (std::size_t kind = 0; kind < game.entities.size(); ++kind) {
        const DeclaredField* owners = owner_field(book_.declared().kinds[kind]);
        const DeclaredField* teams = team_field(book_.declared().kinds[kind]);
        const Rows& rows = game.entities[kind];
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const PlayerId owner = owners != nullptr ? rows[i][owners->first_word] : 0;
            const std::uint32_t team =
                teams != nullptr ? rows[i][teams->first_word] : team_of_player(world, owner);
            add_sources(snapshot::first_entity_holder + kind, rows.ids[i], rows[i], {owner, team});
        }
    }
}

void PageCache::capture(const World& world, std::uint64_t number) {
    number_ = number;
    list_sources(world);
    places_.follow(sources_);
    slots_.resize(places_.size());
    census_.reset(slots_.size());
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        Slot& slot = slots_[i];
        if (const Source* source = places_[i]) {
            if (slot.page == nullptr || slot.name != source->name) {
                take(slot, *source);
                census_.taken.add(i);
            }
            census_.present.add(i);
            census_.changed.add_if(update(slot, *source), i);
        } else if (std::exchange(slot.page, nullptr) != nullptr) {
            slot.taken = number_;
        }
    }
    link_holders();
}

void PageCache::link_holders() {
    holders_.clear();
    holders_.reserve(sources_.capacity());
    Slot* previous = nullptr;
    for (std::size_t i = 0; i < sources_.size(); ++i) {
        const std::uint16_t slot = places_.slot_at(i);
        if (sources_[i].name.index == 0) {
            previous = nullptr;
        }
        if (slot == no_slot) {
            continue;
        }
        if (previous != nullptr) {
            previous->next = slot;
        } else {
            holders_.push_back({sources_[i].name, slot, sources_[i].row});
        }
        previous = &slots_[slot];
        previous->next = no_slot;
    }
}

void PageCache::take(Slot& slot, const Source& source) const {
    slot.name = source.name;
    slot.page = book_.find(source.name);
    slot.changed = slot.taken = number_;
    slot.moved = 0;
    slot.moving_since = number_;
    slot.visible = slot.page->visible;
    if (source.name.holder >= snapshot::first_entity_holder) {
        const std::size_t kind = source.name.holder - snapshot::first_entity_holder;
        slot.visible = std::max(slot.visible, book_.declared().kinds[kind].visible);
    }
    slot.words.assign(slot.page->defaults.begin(), slot.page->defaults.end());
    slot.item_changed.assign(slot.words.size(), number_);
}

bool PageCache::update(Slot& slot, const Source& source) const {
    const Allegiance owner = std::exchange(slot.owner, source.owner);
    const ConstRow words = slot.page->in(source.row);
    slot.page->for_each_item(
        [&](const snapshot::PagePart& part, std::size_t first, std::size_t count) {
            ConstRow item = words.subspan(first, count);
            std::array<std::uint32_t, 3> rounded{};
            const bool is_pose = part.precision != snapshot::Precision::exact;
            if (is_pose) {
                std::ranges::copy(item, rounded.begin());
                item = std::span{rounded}.first(count);
                snapshot::round_item(part, std::span{rounded}.first(count));
            }
            const Row kept = Row{slot.words}.subspan(first, count);
            if (std::ranges::equal(item, kept)) {
                return;
            }
            std::ranges::copy(item, kept.begin());
            slot.changed = slot.item_changed[first] = number_;
            if (is_pose && std::exchange(slot.moved, number_) + 1 < number_) {
                slot.moving_since = number_;
            }
        });
    return slot.changed == number_ || owner.player != source.owner.player ||
           owner.team != source.owner.team;
}

std::uint64_t PageCache::same_baseline(std::size_t slot, std::uint64_t acked) const {
    std::uint64_t earliest = std::min(slots_[slot].taken, acked);
    for (const std::uint64_t changed : slots_[slot].item_changed) {
        earliest = changed <= acked ? std::max(earliest, changed) : earliest;
    }
    return earliest;
}

void PageCache::write(snapshot::BitWriter& out, std::size_t slot, std::uint64_t acked) const {
    using snapshot::PageForm;
    const Slot& from = slots_[slot];
    out.write(static_cast<unsigned>(acked != 0 ? PageForm::changes : PageForm::whole),
              snapshot::page_form_bits);
    if (acked == 0) {
        snapshot::write_page_name(out, from.name);
    }
    if (from.page->has_pose()) {
        const auto moving =
            std::min<std::uint64_t>(number_ - from.moving_since, snapshot::max_moving_snapshots);
        out.write_number(static_cast<std::uint32_t>(moving), snapshot::moving_order);
    }
    if (acked == 0) {
        snapshot::write_whole_page(out, *from.page, from.words);
        return;
    }
    snapshot::write_items(out, *from.page, from.words, [&](std::size_t first, std::size_t) {
        return from.item_changed[first] > acked;
    });
}

}  // namespace footfall::server
