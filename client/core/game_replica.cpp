#include "client/core/game_replica.hpp"

#include "sim/state/game_fields.hpp"

namespace footfall::client {

using snapshot::PageForm;

GameReplica::GameReplica(const Scene& scene, std::uint32_t interval)
    : scene_{scene}, interval_{interval}, book_{scene.declared()}, holders_(book_.holders()) {
    for (std::size_t i = 0; i < holders_.size(); ++i) {
        holders_[i].rows.width = book_.layout_of(i).width();
    }
}

ConstRow GameReplica::known_row(snapshot::PageName name) const {
    const Rows& rows = holders_[name.holder].rows;
    const std::optional<std::size_t> index = rows.index_of(name.id);
    return index ? rows[*index] : ConstRow{book_.layout_of(name.holder).defaults};
}

bool GameReplica::read_row(snapshot::BitReader& in, std::size_t end, const snapshot::Page& page,
                           const Layout& layout, std::vector<std::uint32_t>& row) {
    return snapshot::read_items(in, page, page.in(Row{row})) && in.position() <= end &&
           check_row(layout, row).has_value();
}

bool GameReplica::read_page(snapshot::BitReader& in, std::size_t end, std::size_t slot_index,
                            std::uint64_t tick) {
    if (slot_index >= snapshot::max_page_slots) {
        return false;
    }
    slots_.resize(std::max(slots_.size(), slot_index + 1));
    Slot& slot = slots_[slot_index];
    const auto form = static_cast<PageForm>(in.read(snapshot::page_form_bits));
    if (tick <= slot.tick) {
        return true;
    }
    if (form == PageForm::hidden || form == PageForm::gone) {
        vacate(slot, tick, form == PageForm::hidden);
        slot.tick = tick;
        return true;
    }

    const snapshot::PageName name =
        form == PageForm::whole ? snapshot::read_page_name(in) : slot.name;
    const snapshot::Page* page = form == PageForm::whole ? book_.find(name) : slot.page;
    if (page == nullptr) {
        return false;
    }
    const std::uint64_t moving = page->has_pose() ? in.read_number(snapshot::moving_order) : 0;
    const ConstRow known = known_row(name);
    row_.assign(known.begin(), known.end());
    if (form == PageForm::whole) {
        snapshot::reset_page(*page, page->in(Row{row_}));
    }
    if (!read_row(in, end, *page, book_.layout_of(name.holder), row_)) {
        return false;
    }

    if (slot.page == nullptr || slot.name != name) {
        vacate(slot, tick, false);
        occupy(slot, name);
    }
    slot.tick = tick;
    Holder& holder = holders_[name.holder];
    const std::size_t index = *holder.rows.index_of(name.id);
    std::ranges::copy(row_, holder.rows[index].begin());
    if (page->has_pose()) {
        const std::uint64_t left_at = tick - std::min(tick, (moving + 1) * interval_);
        add_pose(holder.tracks[index], {tick, left_at, pose_in(row_)});
    }
    return true;
}

void GameReplica::occupy(Slot& slot, snapshot::PageName name) {
    slot.name = name;
    slot.page = book_.find(name);
    Holder& holder = holders_[name.holder];
    if (!holder.rows.index_of(name.id)) {
        holder.rows.put(name.id, book_.layout_of(name.holder).defaults);
        const auto index = static_cast<std::ptrdiff_t>(*holder.rows.index_of(name.id));
        holder.tracks.emplace(holder.tracks.begin() + index);
    }
    ++holder.tracks[*holder.rows.index_of(name.id)].slots;
}

void GameReplica::vacate(Slot& slot, std::uint64_t tick, bool reset) {
    const snapshot::Page* page = std::exchange(slot.page, nullptr);
    if (page == nullptr) {
        return;
    }
    Holder& holder = holders_[slot.name.holder];
    const std::size_t index = *holder.rows.index_of(slot.name.id);
    if (reset) {
        snapshot::reset_page(*page, page->in(holder.rows[index]));
    }
    Track& track = holder.tracks[index];
    track.gone_at = page->has_pose() ? tick : track.gone_at;
    if (--track.slots == 0 && ++unheld_rows_ > max_entities) {
        forget_before(UINT64_MAX);
    }
}

void GameReplica::add_pose(Track& track, Pose pose) {
    if (std::exchange(track.gone_at, 0) != 0) {
        track.poses = {};
    }
    std::shift_left(track.poses.begin(), track.poses.end(), 1);
    track.poses.back() = pose;
}

bool GameReplica::read_event_page(snapshot::BitReader& in, std::size_t end, const Event& event) {
    static const Layout no_fields;
    const Signal* signal = declared_event(event.type, scene_.declared());
    const Layout& layout = signal != nullptr ? signal->layout : no_fields;
    const std::span<const snapshot::Page> pages = book_.of_event(event.type);
    if (event.subject == 0) {
        event_row_ = layout.defaults;
    }
    return event.subject < pages.size() && event_row_.size() == layout.width() &&
           read_row(in, end, pages[event.subject], layout, event_row_);
}

std::optional<ConstRow> GameReplica::completed(const Event& event) const {
    return event.subject + 1 == book_.of_event(event.type).size()
               ? std::optional{ConstRow{event_row_}}
               : std::nullopt;
}

void GameReplica::forget_before(std::uint64_t tick) {
    if (std::exchange(unheld_rows_, 0) == 0) {
        return;
    }
    for (auto& [rows, tracks] : holders_) {
        for (std::size_t i = tracks.size(); i-- > 0;) {
            if (tracks[i].slots == 0 && tracks[i].gone_at <= tick) {
                rows.remove(rows.ids[i]);
                tracks.erase(tracks.begin() + static_cast<std::ptrdiff_t>(i));
            } else {
                unheld_rows_ += tracks[i].slots == 0 ? 1 : 0;
            }
        }
    }
}

ConstRow GameReplica::row_of(PlayerId player) const {
    return known_row({.holder = snapshot::player_holder, .id = player});
}

bool GameReplica::is_row_at(PlayerId player, std::uint64_t tick, std::size_t pages) const {
    std::size_t arrived = 0;
    for (const Slot& slot : slots_) {
        if (slot.page != nullptr && slot.name.holder == snapshot::player_holder &&
            slot.name.id == player && slot.tick >= tick) {
            if (slot.tick > tick) {
                return false;
            }
            ++arrived;
        }
    }
    return arrived == pages;
}

EntityPose GameReplica::pose_at(const Track& track, double tick) {
    const auto after = std::ranges::find_if(
        track.poses, [&](const Pose& pose) { return static_cast<double>(pose.tick) > tick; });
    if (after == track.poses.end()) {
        return track.poses.back().value;
    }
    if (after == track.poses.begin() || after[-1].tick == 0) {
        return after->value;
    }
    // An entity is not sent while it rests, so it may have set off long after its last pose.
    const Pose& before = after[-1];
    const auto start = static_cast<double>(std::max(before.tick, after->left_at));
    const double span = std::max(static_cast<double>(after->tick) - start, 1.0);
    return blend(before.value, after->value, static_cast<float>((tick - start) / span));
}

void GameReplica::show(double tick, GameState& game) const {
    if (!scene_.script) {
        return;
    }
    game.stage = GameStage::started;
    const ConstRow match = known_row({});
    game.match.assign(match.begin(), match.end());
    game.players = holders_[snapshot::player_holder].rows;
    game.entities.resize(holders_.size() - snapshot::first_entity_holder);
    for (std::size_t kind = 0; kind < game.entities.size(); ++kind) {
        const auto& [rows, tracks] = holders_[snapshot::first_entity_holder + kind];
        Rows& shown = game.entities[kind];
        shown.width = rows.width;
        shown.ids.clear();
        shown.words.clear();
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Track& track = tracks[i];
            if (track.poses.back().tick != 0 &&
                (track.gone_at == 0 || tick < static_cast<double>(track.gone_at))) {
                put_pose(pose_at(track, tick), shown.put(rows.ids[i], rows[i]));
                // A script's loops end there, so a bot's thoughts need it.
                game.last_entity_id = std::max(game.last_entity_id, rows.ids[i]);
            }
        }
    }
}

}  // namespace footfall::client
