#include <limits>

#include "tests/capi/local.hpp"

namespace footfall::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

bool refused(FootfallResult result, std::string_view words,
             FootfallResult code = FOOTFALL_ERROR_ARGUMENT) {
    const std::string message = footfall_last_error();
    const bool as_expected = result == code && message.find(words) != std::string::npos;
    if (!as_expected) {
        MESSAGE("code ", result, ": ", message);
    }
    return as_expected;
}

FootfallResult open_with(FootfallLocalWorld world, FootfallOptions options = {}) {
    world.size = sizeof world;
    options.size = sizeof options;
    FootfallClient* client = nullptr;
    const FootfallResult result = footfall_open_local(&options, &world, &client);
    footfall_close(client);
    return result;
}

template <class Struct, class Function>
void check_indexed(FootfallClient* client, Function function) {
    Struct value{.size = sizeof(Struct)};
    CHECK(refused(function(nullptr, 0, &value), "client is null"));
    CHECK(refused(function(client, UINT32_MAX, &value), "is not below the count"));
    CHECK(refused(function(client, 0, nullptr), "is null"));
    value.size = 0;
    CHECK(refused(function(client, 0, &value), "sizeof"));
}

}  // namespace

TEST_CASE("each list refuses a null client, an index past its end and a struct with no size") {
    Local game;
    game.give({.pressed = FOOTFALL_BUTTON_WEAPON1}).wait(0.5);
    game.give({.pressed = FOOTFALL_BUTTON_ATTACK}).wait(0.25);
    game.give({.pressed = FOOTFALL_BUTTON_JUMP}).wait(0.0625, 16);
    check_indexed<FootfallPlayer>(game.client, footfall_get_player);
    check_indexed<FootfallProjectile>(game.client, footfall_get_projectile);
    check_indexed<FootfallBody>(game.client, footfall_get_platform);
    check_indexed<FootfallBody>(game.client, footfall_get_prop);
    check_indexed<FootfallEvent>(game.client, footfall_get_event);
    check_indexed<FootfallSpawn>(game.client, footfall_get_spawn);
    for (const FootfallPart part :
         {FOOTFALL_PART_VOLUME, FOOTFALL_PART_PLATFORM, FOOTFALL_PART_PROP}) {
        check_indexed<FootfallShape>(game.client, [&](auto client, auto index, auto shape) {
            return footfall_get_shape(client, part, index, shape);
        });
    }
}

TEST_CASE("the calls of a frame refuse nulls and numbers that make no sense") {
    Local game;
    FootfallInput input{.size = sizeof input, .yaw = not_a_number};
    CHECK(refused(footfall_set_input(game.client, &input), "not finite"));
    input = {.size = sizeof input, .held = 1U << 15U};
    CHECK(refused(footfall_set_input(game.client, &input), "unknown button"));
    CHECK(refused(footfall_set_input(game.client, nullptr), "input is null"));
    CHECK(refused(footfall_set_input(nullptr, &input), "client is null"));
    CHECK(refused(footfall_update(nullptr, 0), "client is null"));
    CHECK(refused(footfall_update(game.client, not_a_number), "not a time"));
    CHECK(refused(footfall_update(game.client, game.now - 1), "less than"));
    CHECK(refused(footfall_get_status(game.client, nullptr), "status is null"));
    CHECK(refused(footfall_get_level(nullptr, nullptr), "client is null"));
    CHECK(refused(footfall_get_player_name(game.client, 1, nullptr), "name is null"));
    CHECK(refused(footfall_find_player(game.client, 9, nullptr), "9", FOOTFALL_ERROR_NOT_FOUND));
    CHECK(refused(footfall_get_shape(game.client, 4, 0, nullptr), "FOOTFALL_PART"));
    double value = 0;
    CHECK(refused(footfall_get_tuning(game.client, nullptr, &value), "key is null"));
    CHECK(refused(footfall_get_tuning(game.client, "jump.hieght", &value), "jump.hieght"));
    std::uint32_t id = 0;
    for (const FootfallVec3 place : {FootfallVec3{not_a_number, 0, 0}, FootfallVec3{0, 1e30F, 0}}) {
        CHECK(footfall_add_player(game.client, &place, 0, &id) == FOOTFALL_ERROR_ARGUMENT);
    }
    CHECK(std::string{footfall_state_name(99)} == "unknown");

    // Huge but finite input is only input, and the world has come to no harm.
    game.give({.right = 3e38F, .forward = -3e38F, .yaw = 3e38F, .pitch = -3e38F}).wait(1);
    CHECK(is_finite(vec(game.own().position)));
    CHECK(game.status().player_count == 1);
}

TEST_CASE("a local world that makes no sense is refused with the cause") {
    const std::array<FootfallVec3, 3> corners{{{0, 0, 0}, {1, 0, 0}, {0, not_a_number, 1}}};
    const std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 1, 7};
    const FootfallSetting negative{"jump.height", -1};
    constexpr FootfallResult data = FOOTFALL_ERROR_DATA;
    CHECK(refused(footfall_open_local(nullptr, nullptr, nullptr), "client is null"));
    CHECK(refused(open_with({}, {.axes = 4}), "axes"));
    CHECK(refused(open_with({}, {.flags = 1U << 31U}), "flags"));
    CHECK(refused(open_with({.tick_rate = 1000}), "240", data));
    CHECK(refused(open_with({.preset = "arcade"}), "arcade", data));
    CHECK(refused(open_with({.settings = &negative, .setting_count = 1}), "jump.height", data));
    CHECK(refused(open_with({.setting_count = 1}), "settings is null"));
    CHECK(refused(open_with({.triangle_count = 1}), "vertices is null"));
    CHECK(refused(open_with({.triangle_count = UINT32_MAX}), "5,000,000"));
    CHECK(open_with({.cooked_level = "not a level", .cooked_level_size = 11}) == data);
    FootfallLocalWorld world{.vertices = corners.data(),
                             .indices = indices.data(),
                             .vertex_count = 3,
                             .triangle_count = 1};
    CHECK(open_with(world) == data);
    world.vertex_count = 2;
    world.indices += 3;
    CHECK(open_with(world) == data);
}

TEST_CASE("a caller from a later version gets zeros in the members that this one lacks") {
    struct Later {
        FootfallSpawn spawn;
        std::uint32_t added;
        std::uint32_t beyond;
    } later{{.size = sizeof(FootfallSpawn) + 4}, 7, 7};
    const Local game;
    ok(footfall_get_spawn(game.client, 0, &later.spawn));
    CHECK(later.spawn.size == sizeof(FootfallSpawn) + 4);
    CHECK(later.added == 0);
    CHECK(later.beyond == 7);
}

TEST_CASE("a caller from a later version is refused only if it sets a member that this one lacks") {
    struct Later {
        FootfallInput input;
        std::uint32_t added;
    } later{{.size = sizeof(Later)}, 0};
    const Local game;
    ok(footfall_set_input(game.client, &later.input));
    later.added = 1U << 24U;
    CHECK(refused(footfall_set_input(game.client, &later.input), "too old"));
}

TEST_CASE("a bad grant or token is refused with the cause") {
    std::array<char, FOOTFALL_TOKEN_SIZE> token{};
    const auto mint = [&](FootfallGrant grant, std::size_t capacity = FOOTFALL_TOKEN_SIZE) {
        grant.size = sizeof grant;
        return footfall_mint_token(&grant, token.data(), capacity);
    };
    const char* server = "127.0.0.1:27500";
    constexpr FootfallResult data = FOOTFALL_ERROR_DATA;
    CHECK(refused(mint({}), "servers is null"));
    CHECK(refused(mint({.servers = "nowhere"}), "nowhere"));
    CHECK(mint({.servers = ""}) == data);
    CHECK(refused(mint({.servers = server}, 2047), "capacity"));
    CHECK(refused(mint({.servers = server, .key_size = 32}), "key is null"));
    CHECK(mint({.servers = server, .key = "short", .key_size = 5}) == data);
    CHECK(mint({.servers = server, .name = "two\nlines"}) == data);

    FootfallClient* client = nullptr;
    CHECK(refused(footfall_connect(nullptr, nullptr, 0, &client), "token is null"));
    CHECK(footfall_connect(nullptr, token.data(), token.size(), &client) == data);
    CHECK(client == nullptr);
    ok(mint({.servers = "127.0.0.1:27500, [::1]:27500"}));
}

}  // namespace footfall::test
