#include "tests/sim/collision/setting.hpp"

namespace footfall::test {
namespace {

/// A plane that faces down, 2.1 m above the origin's floor along its normal's way to the head.
Mesh overhang(float degrees) {
    const auto slope = static_cast<float>(tangent(degrees));
    const auto height = static_cast<float>(1.8 + 0.3 - 0.28 + 0.28 / cosine(degrees));
    return joined({flat_floor(), quad({-9, height - slope, -1}, {9, height - slope, -1},
                                      {9, height + 4 * slope, 4}, {-9, height + 4 * slope, 4})});
}

/// The most by which a player in the air is faster than a free fall from `top` allows, in the
/// velocity that it reports or in the way that it goes.
double speed_gained(Yard& yard, const Actor& player, double top, Seconds time) {
    double gained = 0;
    Vec3 last = player->position;
    yard.play(time, [&] {
        const double lowest = std::min(last.y, player->position.y);
        const double allowed = std::sqrt(2 * 15 * std::max(0.0, top - lowest));
        const double speed = std::max<double>(length(player->velocity),
                                              distance(player->position, last) / yard.dt());
        gained = std::max(gained, player->grounded ? 0 : speed - allowed);
        last = player->position;
    });
    return gained;
}

/// A tick's gravity, and the slop of a contact.
double speed_tolerance(const Yard& yard) {
    return 15 * yard.dt() + 0.0006 / yard.dt();
}

}  // namespace

TEST_CASE("contacts_add_no_speed: a jump under a 25 degree roof is not flung, unlike in rules 1") {
    const auto aside_under = [](Rules rules) {
        Yard yard{overhang(25), {.rules = rules}};
        return length(yard.spawn().press(Button::jump).wait(1.5s)->position);
    };
    CHECK(aside_under(Rules{}) < 0.3F);
    CHECK(aside_under(Rules{1}) > 1);
}

TEST_CASE("contacts_add_no_speed: a jump is no faster for meeting a ceiling of any slope") {
    for (const float degrees : {2.0F, 10.0F, 25.0F, 40.0F, 46.0F, 60.0F, 80.0F}) {
        CAPTURE(degrees);
        in_each_setting([&](const Setting& setting) {
            Yard yard = setting.yard(overhang(degrees));
            auto player = setting.spawn(yard).prime(Button::jump);
            CHECK(speed_gained(yard, player, 1.2, 1.2s) < speed_tolerance(yard));
            // A roof flatter than 45 degrees ends the jump, and a steeper one turns it aside.
            CHECK((length(player->position) > 0.05F) == (degrees > 45));
        });
    }
}

TEST_CASE("contacts_add_no_speed: a jump slips past a narrow lip, and ends under a wide one") {
    for (const float lip : {0.03F, 0.12F, 0.2F}) {
        CAPTURE(lip);
        in_each_setting([&](const Setting& setting) {
            Yard yard =
                setting.yard(joined({flat_floor(), block({-9, 2, -3}, {9, 9, lip - 0.28F})}));
            auto player = setting.spawn(yard).prime(Button::jump);
            CHECK(speed_gained(yard, player, 1.2, 0.4s) < speed_tolerance(yard));
            CHECK((player->position.y > 0.9F) == (lip < 0.14F));
        });
    }
}

TEST_CASE("contacts_add_no_speed: a fall down a steep face has the speed of the height lost") {
    for (const float degrees : {46.0F, 55.0F, 70.0F, 85.0F}) {
        CAPTURE(degrees);
        in_each_setting([&](const Setting& setting) {
            Yard yard = setting.yard(joined({incline(degrees, 10), flat_floor(-8)}));
            auto player = setting.spawn(yard, upward(4));
            CHECK(speed_gained(yard, player, 4, 2.5s) < speed_tolerance(yard));
            CHECK(yard.events(EventType::land).at(0).amount ==
                  within_2_percent(std::sqrt(2 * 15 * 12)));
        });
    }
}

TEST_CASE("contacts_add_no_speed: a fall is no faster for glancing off an edge or a head") {
    for (const float aside : {0.75F, 0.85F, 0.95F}) {
        CAPTURE(aside);
        in_each_setting([&](const Setting& setting) {
            Yard yard = setting.yard(joined({flat_floor(), ledge(3, 0)}));
            auto player = setting.spawn(yard, {0, 6, 0.28F * aside});
            CHECK(speed_gained(yard, player, 6, 2s) < speed_tolerance(yard));
            CHECK(player->position.y == 0);

            auto upper =
                setting.spawn(yard, setting.local(player->position) + Vec3{aside - 0.6F, 5, 0});
            CHECK(speed_gained(yard, upper, 5, 2s) < speed_tolerance(yard));
            CHECK(upper->position.y == 0);
        });
    }
}

TEST_CASE("contacts_add_no_speed: a run is no faster for brushing a corner") {
    for (const float aside : {0.02F, 0.1F, 0.18F, 0.26F}) {
        CAPTURE(aside);
        in_each_setting([&](const Setting& setting) {
            Yard yard = setting.yard(joined({flat_floor(), block({aside, 0, -9}, {9, 3, -3})}));
            auto player = setting.spawn(yard).move(0, 1);
            float fastest = 0;
            yard.play(2s, [&] { fastest = std::max(fastest, speed_of(player)); });
            CHECK(fastest < 1.002F * case_speed);
            CHECK(setting.local(player->position).z < -4);
        });
    }
}

}  // namespace footfall::test
