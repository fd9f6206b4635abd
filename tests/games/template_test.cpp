#include "tests/games/studio.hpp"

namespace footfall::test {
namespace {

constexpr std::array templates{"ctf", "race", "waves"};

std::size_t lines_in(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

/// The insides of a page's code blocks in one language.
std::vector<std::string> blocks_of(const std::string& page, const std::string& language) {
    const std::string fence = "```" + language + "\n";
    std::vector<std::string> blocks;
    for (auto at = page.find(fence); at != std::string::npos; at = page.find(fence, at + 1)) {
        const std::size_t first = at + fence.size();
        blocks.push_back(page.substr(first, page.find("```", first) - first));
    }
    return blocks;
}

TEST_CASE("each template is short, and a new game passes its own checks") {
    for (const std::string name : templates) {
        CAPTURE(name);
        const Studio studio;
        const nlohmann::json made = studio.json(0, {"new", "a b/g", "--template", name});
        const std::string script = studio.read("a b/g/game.lua");
        CHECK(script == contents_of(source_path("examples/games/" + name + "/game.lua")));
        CHECK(lines_in(script) < 250);
        for (const char* file :
             {".github/workflows/ci.yml", ".luarc.json", "footfall.d.lua", "README.md"}) {
            CHECK_FALSE(studio.read(std::string{"a b/g/"} + file).empty());
            CHECK(std::count(made.at("files").begin(), made.at("files").end(), file) == 1);
        }
        const nlohmann::json tested = studio.json(0, {"test", "a b/g"});
        CHECK(tested.at("scenarios").size() >= 3);
        CHECK(tested.at("recordings").size() == 1);
        studio.run(0, {"replay", "verify", "a b/g/recordings", "--game", "a b/g", "--whole"});
    }
}

TEST_CASE("the templates' golden recordings verify against their folders") {
    INFO("If a rule or a template was changed on purpose: tests/golden/update");
    for (const std::string name : templates) {
        const std::filesystem::path game = source_path("examples/games/" + name);
        Studio{}.run(0, {"replay", "verify", game / "recordings", "--game", game, "--whole",
                         "--from-keyframes"});
    }
}

TEST_CASE("new fills a folder that exists, but overwrites nothing and then writes nothing") {
    const Studio studio;
    for (const std::string taken : {"game.lua", "recordings/match.ffr", "levels"}) {
        const std::filesystem::path game = std::to_string(taken.size());
        studio.write(game / taken, "mine");
        CHECK(contains(studio.run(2, {"new", game}).err, (game / taken).string()));
        CHECK(studio.read((game / taken).string()) == "mine");
        CHECK_FALSE(exists(studio.folder.path() / game / "tuning.toml"));
    }
    studio.write("g/notes.txt", "mine");
    studio.run(0, {"new", "g"});
    CHECK(studio.read("g/notes.txt") == "mine");
    CHECK(contains(studio.read("g/game.lua"), "Capture the flag"));
}

TEST_CASE("the guide's game passes its scenario, and each of its other scripts plays") {
    const std::string guide = contents_of(source_path("docs/scripting.md"));
    const std::vector<std::string> scripts = blocks_of(guide, "lua");
    REQUIRE(scripts.size() > 1);
    const Studio studio;
    studio.run(0, {"new", "hill"});
    studio.write("hill/scenarios/page.toml",
                 blocks_of(contents_of(source_path("docs/scenarios.md")), "toml").back());
    studio.run(0, {"run", "hill/scenarios/page.toml"});

    std::string level = studio.read("hill/levels/forts.gltf");
    level.insert(level.find('[') + 1, blocks_of(guide, "json").at(0));
    studio.write("hill/levels/forts.gltf", level);
    studio.write("hill/game.lua", scripts.front());
    studio.write("hill/scenarios/win.toml", blocks_of(guide, "toml").at(0));
    studio.run(0, {"run", "hill/scenarios/win.toml"});
    for (const std::string& script : scripts) {
        CAPTURE(script);
        studio.write("hill/game.lua", script);
        const std::string bot = contains(script, "bots.think") ? "game" : "fight";
        studio.play(
            0, "game = 'hill'\nticks = 300\n[[player]]\nposition = [0, 0, 1]\ncount = 4\nbot = '" +
                   bot + "'");
    }
}

}  // namespace
}  // namespace footfall::test
