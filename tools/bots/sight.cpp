#include "tools/bots/sight.hpp"

#include <algorithm>
#include <utility>

namespace footfall::bots {

using client::Decoding;

void Sightings::post(const Avatar& avatar, transport::Time now, bool is_own) {
    constexpr std::chrono::milliseconds half_of_memory{500};
    if (now >= next_sweep_) {
        forget_before(now - half_of_memory);
        next_sweep_ = now + half_of_memory;
    }
    const auto place = std::ranges::lower_bound(avatars_, avatar.id, {}, &Avatar::id);
    const auto posting = postings_.begin() + (place - avatars_.begin());
    if (place == avatars_.end() || place->id != avatar.id) {
        avatars_.insert(place, avatar);
        postings_.insert(posting, {now, is_own});
    } else if (is_own || !posting->is_own) {
        *place = avatar;
        *posting = {now, is_own};
    }
}

const Avatar* Sightings::find(PlayerId player) const {
    const auto found = std::ranges::lower_bound(avatars_, player, {}, &Avatar::id);
    return found != avatars_.end() && found->id == player ? &*found : nullptr;
}

void Sightings::forget_before(transport::Time time) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < avatars_.size(); ++i) {
        if (postings_[i].at >= time) {
            avatars_[kept] = avatars_[i];
            postings_[kept++] = postings_[i];
        }
    }
    avatars_.resize(kept);
    postings_.resize(kept);
}

Sight::Sight(std::shared_ptr<Sightings> shared, bool exact_own)
    : shared_{std::move(shared)},
      decoding_{shared_ ? Decoding::own : Decoding::all},
      exact_own_{exact_own} {
    fill_vacancy();
}

Sight::~Sight() {
    if (is_lookout_) {
        shared_->has_lookout = false;
    }
}

void Sight::fill_vacancy() {
    if (shared_ && !std::exchange(shared_->has_lookout, true)) {
        is_lookout_ = true;
        decoding_ = Decoding::players;
    }
}

const Avatar* Sight::look(const World& world, PlayerId self, transport::Time now) {
    fill_vacancy();
    const bool has_news = std::exchange(has_news_, false);
    if (is_lookout_ && has_news) {
        for (const Player& player : world.players) {
            shared_->post(player, now, false);
        }
    }
    if (decoding_ == Decoding::own && !exact_own_) {
        return as_the_lookout_sees(self);
    }
    const Avatar* own = find_player(world, self);
    if (decoding_ == Decoding::own && own != nullptr && has_news) {
        shared_->post(*own, now, true);
    }
    return own;
}

const Avatar* Sight::as_the_lookout_sees(PlayerId self) {
    const Avatar* own = shared_->find(self);
    if (own != nullptr && std::exchange(state_ticks_, own->state_ticks) != own->state_ticks) {
        unseen_for_ = 0;
    }
    if (unseen_for_ > patience) {
        decoding_ = Decoding::players;
    }
    return own;
}

}  // namespace footfall::bots
