// A scripted match in a recording.

#include "proto/recording/recorder.hpp"
#include "proto/recording/verify.hpp"
#include "proto/scene/script_codec.hpp"
#include "tests/script/play.hpp"

namespace footfall::test {
namespace {

constexpr std::string_view recorded_game = R"(
    local m = state.match { total = "int", said = "text" }
    state.player { coins = "int" }
    local Gem = state.entity("gem", { worth = "int" })
    local rang = event("rang", { pitch = "int" })
    message("say", { text = "text" })
    move("pose", {})
    move("bow", {})
    function on.start(params) m.total = params.start Gem.spawn() npcs.add() end
    function on.join(p, params) p.coins = params.coins end
    function on.message(_, _, fields) m.said = fields.text end
    function on.tick()
      m.total = m.total + random(9)
      if now() == 100 then
        local p, gem = players.get(1), Gem.all()()
        CHANGE
      end
    end)";

std::string game_with(const std::string& change) {
    std::string source{recorded_game};
    return source.replace(source.find("CHANGE"), 6, change);
}

recording::Recording record_game(const std::string& change) {
    Play play{scene_with(game_with(change)).value(), 3, 0x1234567890, {{"start", number(40)}}};
    recording::MemorySink sink;
    recording::Recorder recorder{sink, {}, play.scene(), play.world};
    play.add(Vec3{}, {{"coins", number(6)}});
    play.move(first_npc_id, 1, 0);
    for (int tick = 0; tick < 400; ++tick) {
        if (tick == 350) {
            play.send(1, "say", {{"text", text("héllo")}});
        }
        play.tick();
        recorder.record(play.last_input, play.world);
    }
    recorder.finish(play.world);
    Result<recording::Recording> opened = recording::Recording::open(sink.bytes);
    REQUIRE_MESSAGE(opened, opened.error().message);
    CHECK((recording::last_state(*opened).value().world == play.world));
    return *opened;
}

}  // namespace

TEST_CASE("a recording embeds its script, and verifies from the start and from a keyframe") {
    const recording::Recording recording = record_game("");
    CHECK((recording.scene().script->files == ScriptFiles{{"game.lua", game_with("")}}));
    CHECK(recording.build().format_version == 2);
    CHECK(recording.build().fingerprint !=
          recording::this_build(with_script(recording.scene(), {}).value()).fingerprint);
    CHECK(verify(recording, recording.scene()).value().ticks == 400);
    CHECK(verify(recording, recording.scene(), {.range = {{300, 400}}}).value().ticks == 100);
}

TEST_CASE("a divergence names the script's field, with both values") {
    const recording::Recording recording = record_game("rang { pitch = 1 } p:start('pose')");
    const auto first_difference = [&](const std::string& change) {
        const Scene edited = scene_with(game_with(change)).value();
        const recording::Divergence divergence =
            verify(recording, edited).value().divergence.value();
        CHECK(divergence.tick == 100);
        const recording::Difference& first = divergence.differences.at(0);
        REQUIRE(first.declared);
        return std::tuple{std::string{first.entity} + "." + std::string{first.field.name},
                          first.declared->expected, first.declared->actual};
    };
    const std::string same = "rang { pitch = 1 } p:start('pose') ";
    using Found = std::tuple<std::string, Value, Value>;
    CHECK((first_difference(same + "m.said = 'x'") == Found{"match.said", text(""), text("x")}));
    CHECK((first_difference(same + "p.coins = 7") ==
           Found{"player.game.coins", number(6), number(7)}));
    CHECK(
        (first_difference(same + "gem.worth = 2") == Found{"entity.worth", number(0), number(2)}));
    CHECK((first_difference(same + "gem:remove()") == Found{"entity.present", {true}, {false}}));
    CHECK((first_difference(same + "finish()") == Found{"match.result", {}, {Table{}}}));
    CHECK((first_difference(same + "p:start('bow')") ==
           Found{"player.state", text("pose"), text("bow")}));
    CHECK((first_difference("rang { pitch = 2 } p:start('pose')") ==
           Found{"event.pitch", number(1), number(2)}));
}

TEST_CASE("a divergence names a platform that was sent elsewhere") {
    const recording::Recording recording = record_game("level.platform('door'):go_to(2)");
    const Scene edited = scene_with(game_with("level.platform('door'):go_to(1)")).value();
    const recording::Divergence divergence = verify(recording, edited).value().divergence.value();
    CHECK(divergence.tick == 100);
    CHECK(std::ranges::any_of(divergence.differences, [](const recording::Difference& found) {
        return found.entity == "platform_order" && found.id == 1 && found.field.name == "waypoint";
    }));
}

TEST_CASE("a recording replays under a script with another field, which the divergence names") {
    const recording::Recording recording = record_game("");
    const Scene edited = scene_with("state.player { added = 'bool' } " + game_with("")).value();
    const recording::Divergence divergence = verify(recording, edited).value().divergence.value();
    CHECK((divergence.differences.at(0).field.name == "game.added"));
    CHECK(verify(recording, scene_with("-- a comment\n" + game_with("")).value()).value().ticks ==
          400);
}

TEST_CASE("a script's bytes read back exactly, and damaged ones are refused") {
    const ScriptFiles files{{"game.lua", std::string{"a\0b", 3}}, {"x/y.lua", ""}};
    const std::vector<std::uint8_t> bytes = codec::encode_script(files);
    CHECK((codec::decode_script(bytes).value() == files));
    CHECK(codec::decode_script(codec::encode_script({})).value().empty());
    CHECK_FALSE(codec::decode_script(std::span{bytes}.first(bytes.size() / 2)));
}

}  // namespace footfall::test
