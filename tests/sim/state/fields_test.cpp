#include "sim/state/fields.hpp"

#include <bit>
#include <set>

#include "sim/math/random.hpp"
#include "tests/sim/yard/checks.hpp"

namespace footfall::test {
namespace {

/// Two players in mid-fight beside a crate, with a stone in the air.
World busy_world() {
    Yard yard{Level{.mesh = incline(10), .props = {{.position = {5, 2, 0}}}}};
    yard.spawn(Vec3{0, 2, -5}).move(1, 0);
    yard.spawn()
        .equip(Button::weapon2)
        .press(Button::lock)
        .press(Button::attack)
        .wait(0.4s)
        .press(Button::jump);
    REQUIRE(!yard.world().projectiles.empty());
    REQUIRE(!yard.world().events.empty());
    return yard.world();
}

}  // namespace

TEST_CASE("a saved world loads as the same world") {
    const World world = busy_world();
    std::vector<std::uint32_t> words;
    save_world(world, words);
    CHECK(load_world(words).value() == world);
    for (std::size_t size = 0; size < words.size(); ++size) {
        CHECK(!load_world(std::span{words}.first(size)));
    }
}

TEST_CASE("each word of a player is its own member and changes the hash") {
    World world{.next_player_id = 2, .players = {Player{}}};
    std::set<std::uint64_t> hashes{hash_world(world)};
    for (const Field& field : fields_of<Player>()) {
        for (std::size_t word = field.first_word; word < field.first_word + field.words; ++word) {
            Words words{};
            words.at(word) = 1;
            world.players[0] = from_words<Player>(words).value();
            CHECK(to_words(world.players[0]) == words);
            hashes.insert(hash_world(world));
        }
    }
    CHECK(hashes.size() == word_count<Player>() + 1);
}

TEST_CASE("an impossible value is refused by the field's name") {
    const auto refusal = [](std::string_view name, std::uint32_t value) {
        const auto fields = fields_of<Player>();
        Words words{};
        words.at(std::ranges::find(fields, name, &Field::name)->first_word) = value;
        return from_words<Player>(words).error().message;
    };
    CHECK(refusal("yaw", std::bit_cast<std::uint32_t>(NAN)).find("`yaw`") != std::string::npos);
    CHECK(refusal("position", std::bit_cast<std::uint32_t>(1e30F)).find("`position`") !=
          std::string::npos);
    CHECK(refusal("state", state_names.size()).find("`state`") != std::string::npos);
    CHECK(refusal("grounded", 2).find("`grounded`") != std::string::npos);
    CHECK(refusal("weapon", max_weapons + 1).find("`weapon`") != std::string::npos);
}

// A member that the list lacked would be neither hashed, saved nor rolled back. `==` is the
// compiler's, so it sees every member and no padding.
TEST_CASE_TEMPLATE("every member is in its type's list of fields", Entity, Player, Projectile, Prop,
                   Event) {
    const Entity blank{};
    for (std::size_t offset = 0; offset < sizeof(Entity); ++offset) {
        Entity changed = blank;
        std::as_writable_bytes(std::span{&changed, 1})[offset] ^= std::byte{1};
        CAPTURE(offset);
        CHECK((changed == blank) == (to_words(changed) == to_words(blank)));
    }
}

TEST_CASE("a world with a weapon that its scene lacks is refused") {
    const Scene scene = make_scene({.mesh = flat_floor()}, default_tuning()).value();
    World world = make_world(scene, 1);
    world.projectiles.push_back({.weapon = 2});
    CHECK(check_world(world, scene));
    world.projectiles.push_back({.weapon = 3});
    CHECK_FALSE(check_world(world, scene));
    Player player;
    player.next_weapon = 3;
    CHECK_FALSE(check_player(player, scene));
}

TEST_CASE("every tuning key has a value of its own within its range") {
    Tuning tuning = default_tuning();
    std::set<const float*> members;
    for (const TuningKey& key : tuning_keys()) {
        members.insert(&key.value(tuning));
        CHECK(set_value(key, tuning, key.default_value));
        CHECK(!set_value(key, tuning, key.max * 1.01 + 1));
        CHECK(!set_value(key, tuning, NAN));
    }
    CHECK(members.size() == tuning_keys().size());
    CHECK(set_value(*find_tuning_key("jump.height"), tuning, -1).error().message ==
          "jump.height is -1, but must be from 0 to 100");
    tuning.capsule.radius = 1;
    CHECK(!check_tuning(tuning));
}

TEST_CASE("a prediction of a lone player is the server's tick") {
    Level level{.mesh = joined({flat_floor(0, 8), stairs(4, 0.2F, 0.3F, -2)}),
                .platforms = {{box_mesh({3, 0.2F, 3}), {{2, 0.1F, 2}, {-2, 0.1F, 2}}, 1, 20}},
                .props = {{.position = {-1, 0.5F, 0}}}};
    Simulator server{make_scene(level, default_tuning()).value()};
    Simulator client{server.scene()};
    World world = make_world(server.scene(), 5);
    server.step(world, {.joins = {{1}}, .commands = {{}}});
    World predicted = world;
    predicted.trails.clear();
    Random random{5};
    Command command;
    for (int tick = 0; tick < 5000; ++tick) {
        command = with_button_byte(
            command, random.chance(0.1F) ? static_cast<std::uint8_t>(1U << random.below(8)) : 0);
        command =
            random.chance(0.03F) ? make_command(0, 1, random.between(-180, 180), -20) : command;
        server.step(world, {.commands = {command}});
        client.predict(predicted, 1, command);
        REQUIRE(hash_world(predicted) == hash_world(world));
    }
}

}  // namespace footfall::test
