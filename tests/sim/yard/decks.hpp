#pragma once

// Tells one story on still ground and on moving platforms, at each tick rate.

#include "sim/collision/solids.hpp"
#include "sim/math/angle.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {

/// How the whole of a test's level moves. With no speed and no spin it is the fixed level.
struct DeckMotion {
    const char* name = "still";
    Vec3 velocity;
    float spin = 0;

    bool moves() const { return velocity != Vec3{} || spin != 0; }
};

inline constexpr std::array deck_motions{
    DeckMotion{}, DeckMotion{"ferry", {1.5F, 0, -2}}, DeckMotion{"rising lift", {0, 1, 0}},
    DeckMotion{"sinking lift", {0, -1, 0}}, DeckMotion{"turntable", {}, 6}};

/// A yard under the preset `adventure`, in which places and looks are those of its deck.
class Deck : public Yard {
public:
    Deck(const Level& level, const DeckMotion& motion, YardOptions options)
        : Yard{set_moving(level, motion), adventurous(std::move(options))}, motion_{motion} {}

    Vec3 local(Vec3 place) const {
        return turned_by(place - motion_.velocity * seconds(), -turn());
    }
    Vec3 at(const Actor& actor) const { return local(actor->position); }
    float yaw_of(const Actor& actor) const { return wrapped(actor->yaw - turn()); }
    Vec3 velocity() const { return motion_.velocity; }

    Actor place(Vec3 position, float yaw = 0) {
        return spawn(turned_by(position, turn()) + motion_.velocity * seconds(), yaw + turn());
    }

    /// Looks along the deck's `yaw`, and moves.
    Actor& steer(Actor& actor, float right, float forward, float yaw = 0) {
        return actor.look(yaw + turn()).move(right, forward);
    }

private:
    static YardOptions adventurous(YardOptions options) {
        options.preset = "adventure";
        return options;
    }

    static Level set_moving(Level level, const DeckMotion& motion) {
        if (motion.moves()) {
            level.platforms = {
                {level.mesh, {{}, motion.velocity * 100}, length(motion.velocity), motion.spin}};
            level.mesh = flat_floor(-200);
            for (Ladder& ladder : level.ladders) {
                ladder.platform = 1;
            }
        }
        return level;
    }

    float seconds() const { return static_cast<float>(static_cast<double>(world().tick) * dt()); }
    float turn() const { return motion_.spin * seconds(); }

    DeckMotion motion_;
};

inline void on_each_deck(const Level& level, const std::function<void(Deck&)>& play,
                         YardOptions options = {}) {
    for (const DeckMotion& motion : deck_motions) {
        for (const std::uint32_t rate : {20U, 60U, 240U}) {
            const std::string_view deck_name = motion.name;
            CAPTURE(deck_name);
            CAPTURE(rate);
            options.rate = rate;
            Deck deck{level, motion, options};
            play(deck);
        }
    }
}

inline void on_each_deck(const Mesh& mesh, const std::function<void(Deck&)>& play,
                         const YardOptions& options = {}) {
    on_each_deck(Level{.mesh = mesh}, play, options);
}

/// Whether the actor is in a state at any time in the next seconds.
inline bool enters(Yard& yard, const Actor& actor, State state, Seconds time) {
    bool entered = actor->state == state;
    yard.play(time, [&] { entered = entered || actor->state == state; });
    return entered;
}

}  // namespace footfall::test
