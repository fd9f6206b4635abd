#include "tests/games/studio.hpp"

namespace footfall::test {
namespace {

constexpr std::string_view coins_script = R"(
local match = state.match { score = { "int", count = 2 }, title = "text" }
state.player { coins = "int", share = "number", rival = "player" }
local Coin = state.entity("coin", { worth = "int" })
local Chest = state.entity("chest", {})
local paid = event("paid", { to = "player", worth = "int" })
local said = event("said", { by = "player", text = "text" })
message("chat", { text = "text" })
button "mine"
button "hover"
class("miner", {})
weapon("pick", { kind = "melee" })
move("hover", { button = "hover", gravity = 0, duration = 0.1 })

function on.start(params)
  match.title = params.title or ""
  for worth = 1, 2 do Coin.spawn { worth = worth, position = vec3(worth, 0, 0) } end
end

function on.join(p, params)
  p.team, p.share = params.team or 0, 0.1
  if params.team == 2 then p.class = "miner" p:equip("pick") end
end

function on.press(p, name)
  if name ~= "mine" then return end
  local coin = Coin.all()()
  p.coins, p.rival = p.coins + coin.worth, players.get(3 - p.id)
  match.score[p.team] = p.coins
  paid { to = p, worth = coin.worth }
  coin:remove()
  if Coin.count() == 0 then finish { winner = p, scores = match.score } end
end

function on.message(p, _, fields) said { by = p, text = fields.text } end
)";

/// Player 1 mines a coin in tick 5, and player 2 the other, which ends the match, in tick 10.
constexpr std::string_view coins_match = R"(game = "coins.lua"
ticks = 20
params = { title = "Cup" }
[[player]]
position = [0, 0, 0]
params = { team = 1 }
input = [{ tick = 5, press = ["mine"] }, { tick = 12, hold = ["hover"] }]
[[player]]
position = [4, 0, 0]
params = { team = 2 }
join = 2
input = [{ tick = 10, press = ["mine"] }]
[[message]]
tick = 3
player = 2
name = "chat"
fields = { text = "\"<b>\u001b\n" }
[[message]]
tick = 4
name = "chat"
)";

struct Coins : Studio {
    Coins() { write("coins.lua", coins_script); }

    /// Each is the inside of an `[[expect]]`, on one line.
    nlohmann::json expect(int status, const std::vector<std::string>& expectations) const {
        std::string list = "expect = [\n";
        for (const std::string& keys : expectations) {
            list += "{ " + keys + " },\n";
        }
        return play(status, list + "]\n" + std::string{coins_match});
    }
};

TEST_CASE("a trace has the script's fields, entities, result, moves and events") {
    const Coins studio;
    const std::vector<nlohmann::json> trace = studio.trace(coins_match, {"--record", "r.ffr"});
    CHECK(trace[5].at("game") == nlohmann::json::parse(R"({"result": null,
        "match": {"score": [1, 0], "title": "Cup"},
        "entities": [{"id": 2, "kind": "coin", "position": [2, 0, 0], "yaw": 0, "worth": 2}]})"));
    CHECK(trace[10].at("game").at("result") ==
          nlohmann::json::parse(R"({"winner": 2, "scores": [1, 2]})"));
    const nlohmann::json& players = trace[5].at("players");
    CHECK(players[0].at("game") ==
          nlohmann::json::parse(R"({"coins": 1, "share": 0.1, "rival": 2})"));
    CHECK(players[1].at("game").at("rival") == nullptr);
    CHECK(players[0].at("class") == nullptr);
    CHECK(players[1].at("class") == "miner");
    CHECK(players[1].at("team") == 2);
    CHECK(trace[12].at("players")[0].at("state") == "hover");
    const nlohmann::json said = trace[3].at("events").back();
    CHECK(said.at("type") == "said");
    CHECK(said.at("by") == 2);
    CHECK(said.at("text") == "\"<b>\x1b\n");
    CHECK(trace[4].at("events").back().at("by") == nullptr);
    CHECK(studio.run(0, {"replay", "export", "r.ffr"}).out ==
          studio.run(0, {"run", "s.toml", "--trace", "-"}).out);
}

TEST_CASE("each sort of expectation can be met, and each can be missed") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"tick = 5, player = 1, game.coins = 1", "tick = 4, player = 1, game.coins = 1"},
        {"tick = 5, player = 1, coins = 1", "tick = 5, player = 2, coins = 1"},
        {"player = 1, share = 0.105", "player = 1, share = 0.105, within = 0"},
        {"tick = 5, player = 1, rival = 2", "tick = 5, player = 1, rival = 'none'"},
        {"tick = 10, match.score = [1, 2]", "tick = 10, match.score = [2, 1], within = 9"},
        {"tick = 10, game.match.score.2 = 2", "tick = 9, match.score.2 = 2"},
        {"match.title = 'Cup'", "match.title = 'cup'"},
        {"max.match.score = [1, 2]", "max.match.score = [1, 1]"},
        {"tick = 10, result.winner = 2", "tick = 9, result.winner = 2"},
        {"tick = 10, result = { scores = [1, 2] }", "tick = 10, result.scores.1 = 2"},
        {"until = 9, result = 'none'", "result = 'none'"},
        {"tick = 10, finished = true", "tick = 10, finished = false"},
        {"player = 2, class = 'miner', weapon = 'pick', team = 2", "player = 2, class = 'none'"},
        {"tick = 12, player = 1, state = 'hover'", "tick = 11, player = 1, state = 'hover'"},
        {"player = 'all', health = 100", "player = 'all', team = 1"},
        {"player = 'all', min.position = [0, -1, -inf]",
         "player = 'all', max.position = [3, 1, 1]"},
        {"player = 'all', min.position.y = -1", "player = 'all', min.position.x = 1"},
        {"player = 1, max.position = { x = 1, z = 1 }",
         "player = 2, max.position = { x = 1, z = 1 }"},
        {"entity = 'coin', max.position.x = 2", "entity = 'coin', max.game.position.x = 1.5"},
        {"player = 'all', max.coins = 2", "player = 'all', min.coins = 1"},
        {"tick = 2, player = 'all', count = 2", "player = 'all', count = 2"},
        {"player = 'npcs', count = 0", "player = 'npcs', health = 100"},
        {"player = 2, health = 100", "tick = 0, until = 19, player = 2, health = 100"},
        {"entity = 2, position = [2, 0, 0]", "tick = 10, entity = 2, worth = 2"},
        {"tick = 5, entity = 'coin', worth = 2, count = 1", "tick = 4, entity = 'coin', worth = 2"},
        {"entity = 'chest', count = 0", "entity = 'chest', yaw = 0"},
        {"tick = 5, event = 'paid'", "tick = 6, until = 9, event = 'paid'"},
        {"tick = 10, player = 2, event = 'paid'", "tick = 10, player = 1, event = 'paid'"},
        {"player = 'all', event = 'paid'", "player = 'all', event = 'said'"},
        {"event = 'paid', fields = { to = 2, worth = 2 }",
         "event = 'paid', fields = { to = 1, worth = 2 }"},
        {"no_event = ['death', 'jump']", "no_event = ['death', 'paid']"},
        {"player = 1, no_event = 'said'", "player = 2, no_event = 'said'"},
        {"no_event = 'said', fields = { by = 1 }", "no_event = 'said', fields = { by = 'none' }"}};
    std::vector<std::string> met;
    std::vector<std::string> missed;
    for (const auto& [good, bad] : cases) {
        met.push_back(good);
        missed.push_back(bad);
    }
    const Coins studio;
    studio.expect(0, met);
    const nlohmann::json failures = studio.expect(1, missed).at("failures");
    for (std::size_t i = 0; i < missed.size(); ++i) {
        const auto is_of_it = [&](const nlohmann::json& miss) { return miss.at("line") == i + 2; };
        CHECK_MESSAGE(std::count_if(failures.begin(), failures.end(), is_of_it) == 1, missed[i]);
    }
}

TEST_CASE("a miss names the first tick, whose field it is, and its bound") {
    const nlohmann::json failures =
        Coins{}
            .expect(1, {"player = 'all', max.coins = 1", "entity = 'coin', min.worth = 2",
                        "match.score.1 = 0"})
            .at("failures");
    CHECK(failures == nlohmann::json::parse(R"([
        {"line": 3, "tick": 0, "player": null, "entity": 1, "field": "worth", "bound": "min", "expected": 2, "actual": 1},
        {"line": 4, "tick": 5, "player": null, "field": "match.score.1", "expected": 0, "actual": 1},
        {"line": 2, "tick": 10, "player": 2, "field": "coins", "bound": "max", "expected": 1, "actual": 2}])"));
}

TEST_CASE("a slip in a scenario with a game is named with its place") {
    const Coins studio;
    for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
             {"player = 1, game.coin = 1", R"(did you mean "game.coins")"},
             {"coins = 1", R"(the key "player" is missing)"},
             {"player = 1, coins = 'one'", "must be a whole number"},
             {"match.score = [1]", "must have 2 items"},
             {"match.score.3 = 1", "from 1 to 2"},
             {"min.match.title = 1", "has no bounds"},
             {"player = 1, min.position = 1", "a list of 3 numbers"},
             {"player = 1, max.velocity = 1", "to bound one axis, write velocity.y"},
             {"player = 1, min.position.up = 1", R"(unknown key "up"; expected x, y or z)"},
             {"player = 1, min.position.y = 'low'", "y must be a number"},
             {"player = 1, min.position = {}", "a list of 3 numbers"},
             {"player = 1, min.altitude = 1", R"(unknown key "altitude"; expected id,)"},
             {"player = 1, min = 1", "min must be a table"},
             {"player = 'everyone', health = 1", "all"},
             {"player = 1, state = 'hoover'", R"(did you mean "hover")"},
             {"entity = 'coins', count = 1", R"(did you mean "coin")"},
             {"entity = 'chest', worth = 1", R"(unknown key "worth")"},
             {"count = 1", "count needs player, entity or prop"},
             {"no_event = 'payd'", R"(did you mean "paid")"},
             {"event = 'paid', fields = { value = 1 }", "no field `value`"},
             {"event = 'jump', fields = { to = 1 }", R"(unknown field "to")"}}) {
        const std::string error = studio.expect(2, {keys}).at("error");
        CHECK_MESSAGE((error.starts_with("s.toml:2:") && contains(error, message)), error);
    }
    for (const auto& [more, message] : std::vector<std::pair<std::string, std::string>>{
             {"[[message]]\ntick = 1\nname = 'chats'", R"(did you mean "chat")"},
             {"[[message]]\ntick = 1\nname = 'chat'\nfields.text = 1", "must be UTF-8 text"},
             {"[[message]]\ntick = 1\nname = 'chat'\nplayer = 2", "player 2 is not in the match"},
             {"[[player]]\njoin = 2\nparams.day = 2024-01-01", "no date or time"},
             {"[[player]]\njoin = 2\nbot = 'game'", "bots.think"},
             {"[[player]]\njoin = 2\ninput = [{ tick = 0, hold = ['mime'] }]",
              R"(did you mean "mine")"}}) {
        const std::string error = studio.play(2, std::string{coins_match} + more).at("error");
        CHECK_MESSAGE(contains(error, message), error);
    }
    CHECK(contains(studio.play(2, "ticks = 1\nparams.a = 1").dump(), "params are for a script"));
}

TEST_CASE("a script's error fails the scenario, with its file, line and tick") {
    const Studio studio;
    studio.write("g/game.lua", R"(function on.tick()
  if now() == 2 then print("two\27[31m") end
  if now() >= 7 then error("seven\27[31m") end
end
function bots.think(p) if now() >= 20 then p.health = 1 end end)");
    const nlohmann::json errors =
        studio.play(1, "game = 'g'\nticks = 40\n[[player]]\nbot = 'game'").at("script_errors");
    REQUIRE(errors.size() == 2);
    CHECK(errors[0].at("file") == "game.lua");
    CHECK(errors[0].at("line") == 3);
    CHECK(errors[0].at("tick") == 7);
    CHECK(errors[1].at("line") == 5);
    const Finished run = studio.run(1, {"run", "s.toml"});
    CHECK(contains(run.out, R"(g/game.lua:3: seven\x1b[31m (tick 7))"));
    CHECK(contains(run.err, R"(tick 2: two\x1b[31m)"));
}

}  // namespace
}  // namespace footfall::test
