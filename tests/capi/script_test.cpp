#include <span>

#include "tests/capi/local.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

using Logged = std::vector<std::pair<FootfallLogLevel, std::string>>;

void collect(void* context, FootfallLogLevel level, const char* message) {
    static_cast<Logged*>(context)->emplace_back(level, message);
}

bool failed_with(FootfallResult result, FootfallResult code, std::string_view text) {
    return result == code &&
           std::string_view{footfall_last_error()}.find(text) != std::string::npos;
}

/// A local world that plays tests/capi/game.lua.
struct Scripted {
    explicit Scripted(FootfallAxes axes = FOOTFALL_AXES_DEFAULT)
        : game{{.script_count = 1,
                .scripts = &file,
                .params = &title,
                .join_params = &ready,
                .param_count = 1,
                .join_param_count = 1},
               {.axes = axes, .log = collect, .log_context = &log}} {}

    FootfallDeclaration declared(FootfallDeclared what, const char* name) const {
        return game.get<FootfallDeclaration>(footfall_find_declaration, what, name);
    }

    FootfallField field(FootfallDeclared what, const char* declaration, const char* name) const {
        return game.get<FootfallField>(footfall_find_field, what, declaration, name);
    }

    FootfallValue read(const FootfallField& field, std::uint32_t holder = 0,
                       std::uint32_t item = 0) const {
        FootfallValue value{};
        ok(footfall_read_field(game.client, field.id, holder, item, &value));
        return value;
    }

    FootfallResult send(const char* name, const std::vector<FootfallValue>& values) const {
        return footfall_send_message(game.client, name, values.data(), values.size());
    }

    std::string text = contents_of(source_path("tests/capi/game.lua"));
    FootfallScriptFile file{"game.lua", text.c_str()};
    FootfallValue title{.name = "title", .type = FOOTFALL_TYPE_TEXT, .text = "Duel"};
    FootfallValue ready{.name = "ready", .type = FOOTFALL_TYPE_BOOL, .integer = 1};
    Logged log;
    Local game;
};

}  // namespace

TEST_CASE("a local world has rules 1 unless it names others") {
    const auto after_a_walk = [](std::uint32_t rules) {
        Local game{{.rules = rules}};
        const FootfallPlayer own = game.give({.forward = 1}).wait(1).own();
        return std::string{reinterpret_cast<const char*>(&own), sizeof own};
    };
    CHECK(after_a_walk(0) == after_a_walk(1));
    const FootfallLocalWorld later{.size = sizeof later, .rules = footfall_latest_rules() + 1};
    FootfallClient* client = nullptr;
    CHECK(failed_with(footfall_open_local(nullptr, &later, &client), FOOTFALL_ERROR_ARGUMENT,
                      "world.rules"));
}

TEST_CASE("an engine can list what a script declares") {
    const Scripted play;
    CHECK(play.game.status().scripted == 1);
    std::vector<std::uint32_t> counts;
    for (FootfallDeclared what = 0; what <= FOOTFALL_DECLARED_WEAPON; ++what) {
        ok(footfall_count_declarations(play.game.client, what, &counts.emplace_back()));
    }
    CHECK(counts == std::vector<std::uint32_t>{1, 1, 1, 1, 2, 2, 1, 1, 1});
    CHECK(play.declared(FOOTFALL_DECLARED_BUTTON, "hover").number == 1U << 17U);
    CHECK(play.declared(FOOTFALL_DECLARED_WEAPON, "rifle").number == 3);
    CHECK(play.declared(FOOTFALL_DECLARED_CLASS, "scout").number == 1);

    const auto flag =
        play.game.get<FootfallDeclaration>(footfall_get_declaration, FOOTFALL_DECLARED_ENTITY, 0U);
    CHECK(std::string{flag.name} + ' ' + flag.shape == "flag flag");
    CHECK(std::tuple{flag.color, flag.radius, flag.extent} == std::tuple{0xFFFF8000, 0.5F, 2.0});
    REQUIRE(flag.field_count == 1);
    const auto carrier = play.game.get<FootfallField>(footfall_get_field, flag.first_field);
    CHECK(std::string{carrier.name} == "carrier");
    CHECK(carrier.type == FOOTFALL_TYPE_PLAYER);
    CHECK(play.field(FOOTFALL_DECLARED_MATCH, nullptr, "score").count == 2);
    CHECK(play.field(FOOTFALL_DECLARED_PLAYER, nullptr, "stamina").visible ==
          FOOTFALL_VISIBLE_OWNER);
}

TEST_CASE("params, and a script's buttons pressed and held, reach the script") {
    Scripted play;
    CHECK(std::string{play.read(play.field(FOOTFALL_DECLARED_MATCH, nullptr, "title")).text} ==
          "Duel");
    CHECK(play.read(play.field(FOOTFALL_DECLARED_PLAYER, nullptr, "ready"), 1).integer == 1);

    play.game.give({.held = play.declared(FOOTFALL_DECLARED_BUTTON, "dash").number}).wait(1);
    CHECK(play.read(play.field(FOOTFALL_DECLARED_PLAYER, nullptr, "stamina"), 1).number == 75);
    play.game.give({.held = play.declared(FOOTFALL_DECLARED_BUTTON, "hover").number}).wait(1);
    CHECK(play.game.own().state == play.declared(FOOTFALL_DECLARED_MOVE, "hover").number);
    CHECK(play.game.own().looks_like == FOOTFALL_STATE_CROUCH);
    CHECK(play.game.give({}).wait(0.25).own().state == FOOTFALL_STATE_IDLE);
}

TEST_CASE("an entity moves the same distance in every frame, in the engine's axes") {
    Scripted play{FOOTFALL_AXES_UNREAL};
    REQUIRE(play.game.wait(1).status().entity_count == 1);
    auto last = play.game.get<FootfallEntity>(footfall_get_entity, 0U);
    CHECK(std::tuple{last.position.y, last.position.z, last.yaw} ==
          std::tuple{200.F, 100.F, 180.F});
    CHECK(play.read(play.field(FOOTFALL_DECLARED_ENTITY, "flag", "carrier"), last.id).integer == 1);
    for (int frame = 0; frame < 20; ++frame) {
        const auto next =
            play.game.wait(1.0 / 256, 256).get<FootfallEntity>(footfall_find_entity, last.id);
        CHECK(next.position.x - last.position.x == doctest::Approx(600.0 / 256).epsilon(0.001));
        last = next;
    }
}

TEST_CASE("a message reaches the script, and its event and the result come back") {
    Scripted play{FOOTFALL_AXES_UNITY};
    ok(play.send("chat", {{.name = "text", .type = FOOTFALL_TYPE_TEXT, .text = "Zoë"}}));
    play.game.wait(0.25, 4);
    REQUIRE(play.game.status().event_count == 1);
    CHECK(play.game.events.back().type == play.declared(FOOTFALL_DECLARED_EVENT, "said").number);
    const FootfallValue text = play.read(play.field(FOOTFALL_DECLARED_EVENT, "said", "text"), 0);
    CHECK(std::pair{std::string{text.text}, text.length} == std::pair{std::string{"Zoë"}, 4U});

    FootfallMessage result{.size = sizeof result};
    CHECK(footfall_get_result(play.game.client, &result) == FOOTFALL_ERROR_NOT_FOUND);
    ok(play.send("aim", {{.name = "score", .type = FOOTFALL_TYPE_LIST, .count = 2},
                         {.type = FOOTFALL_TYPE_INT, .integer = 3},
                         {.type = FOOTFALL_TYPE_INT, .integer = -1},
                         {.name = "goal", .type = FOOTFALL_TYPE_VEC3, .vector = {1.5, 2, 3}},
                         {.name = "last", .type = FOOTFALL_TYPE_BOOL, .integer = 1}}));
    CHECK(play.game.wait(0.25).status().finished == 1);
    CHECK(play.log == Logged{{FOOTFALL_LOG_INFO, "-1.5"}});
    CHECK(play.read(play.field(FOOTFALL_DECLARED_MATCH, nullptr, "goal")).vector.x == 1.5F);
    CHECK(play.read(play.field(FOOTFALL_DECLARED_MATCH, nullptr, "score"), 0, 1).integer == -1);

    ok(footfall_get_result(play.game.client, &result));
    std::string flat;
    for (const FootfallValue& value : std::span{result.values, result.value_count}) {
        flat += std::string{value.name} + ':' + std::to_string(value.count) + ':' +
                std::to_string(value.integer) + ':' + value.text + ' ';
    }
    CHECK(flat == "score:2:0: :0:3: :0:-1: winner:1:0: name:0:0:Zoë ");
}

TEST_CASE("the script's calls refuse what makes no sense, and say why") {
    const Scripted play;
    FootfallClient* client = play.game.client;
    constexpr FootfallResult argument = FOOTFALL_ERROR_ARGUMENT;
    constexpr FootfallResult data = FOOTFALL_ERROR_DATA;
    constexpr FootfallResult missing = FOOTFALL_ERROR_NOT_FOUND;
    const FootfallValue flag{.name = "last", .type = FOOTFALL_TYPE_BOOL};
    CHECK(failed_with(play.send("chta", {}), data, "no message `chta`"));
    CHECK(failed_with(play.send("chat", {flag}), data, "no field `last`"));
    CHECK(failed_with(play.send("aim", {flag, flag}), data, "a name twice"));
    CHECK(failed_with(play.send("chat", {{.name = "text", .type = FOOTFALL_TYPE_TEXT}}), argument,
                      "null"));
    CHECK(failed_with(
        play.send("chat", {{.name = "text", .type = FOOTFALL_TYPE_TEXT, .text = "\xFF"}}), data,
        "UTF-8"));
    CHECK(failed_with(play.send("aim", {{.name = "score", .type = FOOTFALL_TYPE_LIST, .count = 9}}),
                      argument, "fewer items"));
    CHECK(failed_with(play.send("aim", {{.type = 99}}), argument, "FOOTFALL_TYPE"));
    CHECK(
        failed_with(footfall_send_message(client, "aim", nullptr, 1), argument, "values is null"));

    FootfallValue value{};
    const FootfallField score = play.field(FOOTFALL_DECLARED_MATCH, nullptr, "score");
    const FootfallField ready = play.field(FOOTFALL_DECLARED_PLAYER, nullptr, "ready");
    const FootfallField by = play.field(FOOTFALL_DECLARED_EVENT, "said", "by");
    CHECK(failed_with(footfall_read_field(client, 0, 0, 0, &value), argument, "no field"));
    CHECK(
        failed_with(footfall_read_field(client, score.id + 9, 0, 0, &value), argument, "no field"));
    CHECK(failed_with(footfall_read_field(client, score.id, 0, 2, &value), argument, "index 2"));
    CHECK(failed_with(footfall_read_field(client, ready.id, 7, 0, &value), missing, "player 7"));
    CHECK(failed_with(footfall_read_field(client, by.id, 0, 0, &value), argument, "another type"));
    FootfallEntity entity{.size = sizeof entity};
    CHECK(failed_with(footfall_get_entity(client, 1, &entity), argument, "index 1"));
    CHECK(failed_with(footfall_find_entity(client, 9, &entity), missing, "entity 9"));
    FootfallField field{.size = sizeof field};
    CHECK(failed_with(
        footfall_find_field(client, FOOTFALL_DECLARED_ENTITY, "falg", "carrier", &field), missing,
        "falg"));
    CHECK(failed_with(footfall_find_field(client, 99, "", "", &field), argument,
                      "FOOTFALL_DECLARED"));
}

TEST_CASE("a script that does not load is refused, and one that fails later is logged once") {
    FootfallScriptFile file{"rules.lua", "\nfunction on.tik() end"};
    const FootfallLocalWorld world{.size = sizeof world, .script_count = 1, .scripts = &file};
    FootfallClient* client = nullptr;
    CHECK(failed_with(footfall_open_local(nullptr, &world, &client), FOOTFALL_ERROR_DATA,
                      "rules.lua:2"));

    file.text = "function on.tick() error('no') end";
    Logged log;
    Local{world, {.log = collect, .log_context = &log}}.wait(1);
    REQUIRE(log.size() == 1);
    CHECK(log[0].first == FOOTFALL_LOG_ERROR);
    CHECK(log[0].second.starts_with("rules.lua:1: "));
}

}  // namespace footfall::test
