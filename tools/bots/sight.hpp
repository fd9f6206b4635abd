#pragma once

// Decoding the players of a snapshot costs more than receiving it. So bots that do not predict let
// one of their session, the lookout, decode for them all.

#include <memory>
#include <span>
#include <vector>

#include "client/core/decoding.hpp"
#include "proto/transport/datagram.hpp"
#include "sim/state/world.hpp"

namespace footfall::bots {

/// With more bots in a session, no one client is likely to be told of them all in every snapshot.
inline constexpr std::uint32_t most_bots_for_a_lookout = 128;

/// What the bots of one session on one thread have seen of its players in the last second.
class Sightings {
public:
    /// What a bot says of its own player is newer than what the lookout says, and is kept.
    void post(const Avatar& avatar, transport::Time now, bool is_own);

    /// In id order. These two last until the next `post`.
    std::span<const Avatar> everyone() const { return avatars_; }
    const Avatar* find(PlayerId player) const;

    bool has_lookout = false;

private:
    struct Posting {
        transport::Time at{};
        bool is_own = false;
    };

    void forget_before(transport::Time time);

    std::vector<Avatar> avatars_;
    std::vector<Posting> postings_;  ///< One for each of those.
    transport::Time next_sweep_{};
};

/// How one bot learns where it and the others are.
class Sight {
public:
    /// A bot that its lookout has lost for so many datagrams decodes for itself from then on. That
    /// is time enough for a new lookout to get its baselines.
    static constexpr std::uint32_t patience = 40;

    /// With no sightings to share, it decodes everything. With `exact_own`, the server tells it of
    /// its own player, so it needs the lookout only for the others.
    explicit Sight(std::shared_ptr<Sightings> shared = nullptr, bool exact_own = false);
    ~Sight();
    Sight(const Sight&) = delete;
    Sight& operator=(const Sight&) = delete;

    /// What its client must decode. A `look` may change it from `own` to `players`.
    client::Decoding decoding() const { return decoding_; }

    void note_datagram() {
        has_news_ = true;
        ++unseen_for_;
    }

    /// Once a tick, with its client's world. Returns its own player, if that is known.
    const Avatar* look(const World& world, PlayerId self, transport::Time now);

    /// Where the others are, unless that is the client's world.
    const Sightings* borrowed() const {
        return decoding_ == client::Decoding::own ? shared_.get() : nullptr;
    }

private:
    void fill_vacancy();
    const Avatar* as_the_lookout_sees(PlayerId self);

    std::shared_ptr<Sightings> shared_;
    client::Decoding decoding_;
    bool exact_own_;
    bool is_lookout_ = false;
    bool has_news_ = false;
    std::uint32_t unseen_for_ = 0;
    std::uint32_t state_ticks_ = 0;  ///< As last seen. It changes in every tick.
};

}  // namespace footfall::bots
