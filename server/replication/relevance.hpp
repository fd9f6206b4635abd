#pragma once

// Interest management: what a session's options say of which things each client is told.

#include <functional>
#include <memory>
#include <optional>

#include "sim/state/game_fields.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::server {

inline constexpr float min_view_distance = 5;
inline constexpr float max_view_distance = 100'000;
/// What is in view stays so up to this many times the view distance, so that nothing flickers.
inline constexpr float view_hysteresis = 1.1F;

struct Viewer {
    const Player* player = nullptr;  ///< Null for a spectator, and until a client's player joins.
    float round_trip_ms = 0;
    bool is_spectator = false;
};

/// What a test is told of a thing, beside the thing itself.
struct Sighting {
    /// Small, and the same for as long as the thing exists. Another may have it after that.
    std::uint16_t slot = 0;
    bool in_view = false;  ///< In the client's last snapshot.
};

struct EntitySummary {
    EntityId id = 0;
    std::size_t kind = 0;
    Vec3 position;
    Allegiance owner;
};

struct EventSummary {
    const Event& event;
    std::optional<Vec3> place;    ///< A script's event may have none.
    bool player_in_view = false;  ///< Whether `event.player` is, in this snapshot.
};

/// A further test of what one client is sent. What it does not show leaves the client's view, and
/// is sent ahead of all that can wait as soon as it is shown again.
///
/// In each snapshot it is asked, in the order below, of all that is within the view distance, but
/// never of the client's own player and projectiles or of what a script has made always relevant.
/// One thread at a time uses it, while others use other clients' tests.
class RelevanceTest {
public:
    virtual ~RelevanceTest() = default;

    virtual void begin(const Viewer& viewer) = 0;
    virtual bool shows(const Player& player, Sighting sighting) = 0;
    virtual bool shows(const Projectile& projectile, Sighting sighting) = 0;
    virtual bool shows(const EntitySummary& entity, Sighting sighting) = 0;
    /// Asked once for each event.
    virtual bool shows(const EventSummary& event) = 0;
};

/// What the tests of one session's clients share, and may only read. It outlives them.
class RelevanceRule {
public:
    virtual ~RelevanceRule() = default;

    /// Called before each snapshot, while no test runs. The world stays as it is until that is
    /// sent.
    virtual void prepare(const Scene& scene, const World& world) = 0;
    /// Any thread may call it.
    virtual std::unique_ptr<RelevanceTest> make_test() const = 0;
};

using RuleMaker = std::function<std::unique_ptr<RelevanceRule>(const Scene&)>;

/// With neither member, every client is told of everything.
struct Interest {
    float view_distance = 0;  ///< In metres from the client's player; 0 is no limit.
    /// Called for each session, and again after a reload.
    RuleMaker make_rule;

    bool limits_views() const { return view_distance > 0 || make_rule; }
};

}  // namespace footfall::server
