#include "tests/sim/yard/decks.hpp"

namespace footfall::test {
namespace {

const Mesh& grab_floor() {
    static const Mesh mesh = flat_floor(0, 20);
    return mesh;
}

struct Hold {
    Actor holder;
    Actor victim;
};

Hold holding(Deck& deck) {
    Hold hold{deck.place({0, 0, 0}), deck.place({0.2F, 0, -0.9F}, 70)};
    deck.steer(hold.holder, 0, 0).press(Button::grab);
    REQUIRE(hold.holder->state == State::grab);
    REQUIRE(hold.victim->state == State::grabbed);
    return hold;
}

/// From between the holder's hands to the victim's neck, which is at four fifths of its height.
float hands_from_neck(const Hold& hold) {
    const Vec3 hands =
        lerp(hold.holder->ik.left_hand.target, hold.holder->ik.right_hand.target, 0.5F);
    return distance(hands, hold.victim->position + upward(0.8F * 1.8F));
}

}  // namespace

TEST_CASE("grab: it seizes a player within grab.reach in front, and nobody else") {
    at_each_rate([](std::uint32_t rate) {
        const auto seizes = [&](Vec3 place, const Mesh& more = {},
                                const char* preset = "adventure") {
            Yard yard{joined({grab_floor(), more}), {.rate = rate, .preset = preset}};
            auto holder = yard.spawn();
            const auto victim = yard.spawn(place);
            holder.press(Button::grab);
            CHECK((holder->state == State::grab) == (victim->state == State::grabbed));
            return holder->state == State::grab;
        };
        CHECK(seizes({0, 0, -0.99F}));
        CHECK(seizes({0.6F, 0, -0.7F}));
        CHECK(seizes({0, 0, -0.57F}, wall_at(-0.855F)));
        CHECK_FALSE(seizes({0, 0, -1.02F}));
        CHECK_FALSE(seizes({0.7F, 0, -0.6F}));
        CHECK_FALSE(seizes({0, 0, 0.8F}));
        CHECK_FALSE(seizes({0, 0, -0.9F}, wall_at(-0.45F)));
        CHECK_FALSE(seizes({0, 0, -0.9F}, block({-2, 0, -0.5F}, {2, 0.8F, -0.4F})));
        CHECK_FALSE(seizes({0, 0, -0.9F}, {}, "default"));
    });
}

TEST_CASE("grab: the two move as one, with the hands on the collar, for grab.duration") {
    on_each_deck(grab_floor(), [](Deck& deck) {
        Hold hold = holding(deck);
        hold.victim.move(1, 1).run().prime(Button::jump);
        const double time = deck.time_until([&] {
            deck.steer(hold.holder, 0, 1, 90);
            if (hold.holder->state != State::grab) {
                return true;
            }
            const Vec3 ahead = turned_by(Vec3{0, 0.15F, -0.66F}, hold.holder->yaw);
            CHECK(distance(hold.victim->position, hold.holder->position + ahead) < 0.002F);
            CHECK(cosine(hold.victim->yaw - hold.holder->yaw) == Near{-1, 1e-5});
            CHECK(hands_from_neck(hold) == Near{0.4 * 0.28, 0.002});
            CHECK(hold.holder->ground_speed < 1.01F);
            return false;
        });
        CHECK(deck.about(time, 2));
        CHECK(hold.victim->state == State::fall);
        CHECK(deck.yaw_of(hold.holder) == Near{90, 2});
        CHECK(deck.at(hold.holder).x == Near{-1.9, 0.15});
    });
}

TEST_CASE("grab: the holder turns toward the look at grab.turn_speed") {
    at_each_rate([](std::uint32_t rate) {
        Deck deck{{.mesh = grab_floor()}, {}, {rate}};
        CHECK(holding(deck).holder.look(170).wait(0.5s)->yaw == within_2_percent(120 * 0.5));
    });
}

TEST_CASE("grab: the holder turns to a victim that has no room straight ahead") {
    at_each_rate([](std::uint32_t rate) {
        Yard yard{joined({grab_floor(), block({0.29F, 0, -5}, {1, 3, 5})}),
                  {.rate = rate, .preset = "adventure"}};
        auto holder = yard.spawn(Vec3{}, -40);
        yard.spawn(Vec3{0, 0, -0.7F});
        CHECK(holder.press(Button::grab)->state == State::grab);
        CHECK(holder->yaw == Near{0, 0.01});
    });
}

TEST_CASE("grab: a wall that stops the victim stops the holder, who slides along it") {
    on_each_deck(joined({grab_floor(), wall_at(-1.4F, 20)}), [](Deck& deck) {
        Hold hold = holding(deck);
        deck.play(1.9s, [&] {
            deck.steer(hold.holder, 0.6F, 0.8F);
            CHECK(deck.at(hold.victim).z > -1.4F + 0.279F);
        });
        CHECK(hold.victim->state == State::grabbed);
        CHECK(deck.at(hold.holder).z == Near{-1.4 + 0.28 + 0.66, 0.01});
        CHECK(deck.at(hold.holder).x > 0.9F);
    });
}

TEST_CASE(
    "grab: the victim is carried up stairs, held out over a drop, and not pushed into a "
    "bystander") {
    for (const Mesh& mesh :
         {joined({grab_floor(), stairs(9, 0.18F, 0.28F, -1.3F)}), block({-5, -9, -2}, {5, 0, 5})}) {
        on_each_deck(mesh, [](Deck& deck) {
            Hold hold = holding(deck);
            deck.steer(hold.holder, 0, 1).wait(1.9s);
            CHECK(hold.victim->state == State::grabbed);
            CHECK(deck.at(hold.victim).z < -2.3F);
        });
    }
    on_each_deck(grab_floor(), [](Deck& deck) {
        Hold hold = holding(deck);
        const Actor bystander = deck.place({0, 0, -1.6F});
        deck.steer(hold.holder, 0, 1).wait(1.5s);
        CHECK(length(horizontal(hold.victim->position - bystander->position)) == Near{0.6, 0.061});
        CHECK(distance(deck.at(bystander), {0, 0, -1.6F}) < 0.005F);
    });
}

TEST_CASE("grab: attack throws the victim") {
    on_each_deck(grab_floor(), [](Deck& deck) {
        Hold hold = holding(deck);
        hold.holder.wait(0.2s).press(Button::attack);
        const Vec3 start = deck.at(hold.victim);
        CHECK(hold.holder->state == State::idle);
        CHECK(hold.holder->action == Action::none);
        CHECK(hold.victim->state == State::hit);
        CHECK(hold.victim->health == 100 - 10);
        CHECK(deck.events(EventType::hit).at(0).other == hold.holder.id());
        float highest = 0;
        deck.play(3s, [&] { highest = std::max(highest, deck.at(hold.victim).y); });
        // A push of 8 m/s fades at 4 a second, and a lift of 4 m/s against a gravity of 15.
        CHECK(start.z - deck.at(hold.victim).z == Near{8 / 4.0, 0.1});
        CHECK(highest - start.y == Near{4 * 4 / (2 * 15.0), 0.02});
    });
}

TEST_CASE("grab: a hit on the holder frees the victim, and so does its leaving") {
    on_each_deck(grab_floor(), [](Deck& deck) {
        const Hold hold = holding(deck);
        deck.place({0, 0, 0.7F}).press(Button::attack);
        CHECK(time_until(deck, hold.holder, State::hit) < 0.2);
        CHECK(hold.victim->state == State::fall);
        CHECK(hold.victim->partner == 0);
        deck.play(1s);
        CHECK(hold.victim->state == State::idle);
    });
    on_each_deck(grab_floor(), [](Deck& deck) {
        const Hold hold = holding(deck);
        deck.remove(hold.holder);
        CHECK(hold.victim->state == State::fall);
    });
    on_each_deck(grab_floor(), [](Deck& deck) {
        const Hold hold = holding(deck);
        deck.remove(hold.victim);
        CHECK(hold.holder->state == State::idle);
    });
}

TEST_CASE("grab: a roll cannot be grabbed, even outside its safe time") {
    on_each_deck(grab_floor(),
                 [](Deck& deck) {
                     Actor holder = deck.place({0, 0, 0});
                     Actor roller = deck.place({0, 0, -0.6F}, 90);
                     roller.prime(Button::roll);
                     CHECK(holder.press(Button::grab)->state == State::idle);
                     CHECK(roller->state == State::roll);
                 },
                 {.keys = {{"roll.safe_until", 0}}});
}

TEST_CASE("grab: two who grab each other, or the same player, both fail and wait grab.cooldown") {
    on_each_deck(grab_floor(), [](Deck& deck) {
        Actor first = deck.place({0, 0, 0});
        Actor second = deck.place({0, 0, -0.9F}, 180);
        second.prime(Button::grab);
        first.press(Button::grab);
        CHECK(first->state == State::idle);
        CHECK(second->state == State::idle);
        CHECK(deck.about(
            deck.time_until([&] { return second.prime(Button::grab)->state == State::grab; }),
            0.5));
    });
    on_each_deck(grab_floor(), [](Deck& deck) {
        Actor first = deck.place({0, 0, 0});
        const Actor victim = deck.place({0, 0, -0.8F});
        deck.place({0, 0, -1.7F}, 180).prime(Button::grab);
        first.press(Button::grab);
        CHECK(victim->state == State::idle);
    });
}

TEST_CASE("grab: it reaches a player where the holder saw it") {
    for (const bool compensated : {true, false}) {
        on_each_deck(grab_floor(), [&](Deck& deck) {
            Actor holder = deck.place({0, 0, 0});
            Actor runner = deck.place({0, 0, -0.9F});
            deck.play(0.3s);
            deck.steer(runner, 0, 1).run().wait(0.15s);
            const auto lag = static_cast<std::uint32_t>(std::lround(0.2 / deck.dt()));
            holder.rewind(compensated ? lag : 0).press(Button::grab);
            CHECK((runner->state == State::grabbed) == compensated);
        });
    }
}

}  // namespace footfall::test
