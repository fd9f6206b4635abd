#include "tools/lib/cli/parser/program.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "tests/support/files.hpp"
#include "tools/lib/cli/log.hpp"

namespace footfall {
namespace {

/// Holds what is written to a standard stream for as long as it lives.
class Capture {
public:
    explicit Capture(int stream) : stream_{stream}, saved_{dup(stream)} {
        std::fflush(nullptr);
        const int file = open(folder_.write("stream", "").c_str(), O_WRONLY);
        dup2(file, stream_);
        close(file);
    }
    ~Capture() {
        dup2(saved_, stream_);
        close(saved_);
    }

    std::string text() const {
        std::fflush(nullptr);
        return test::contents_of(folder_.path() / "stream");
    }

private:
    test::TempFolder folder_;
    int stream_;
    int saved_;
};

/// The program `game`, with the commands `play` and `group inner`, after one run.
struct Game {
    std::uint32_t bot_count = 4;
    std::optional<double> speed;
    bool fast = false;
    std::string up = "y";
    std::filesystem::path level;
    std::vector<std::string> names;
    int status = 0;
    std::string out;
    std::string err;

    explicit Game(const std::vector<std::string>& arguments) {
        cli::Command play{.name = "play",
                          .summary = "Play",
                          .examples = {"game play Ada"},
                          .flags = {{"[NAME...]", names, "Who"},
                                    {"--bot-count N", bot_count, "Bots", {1, 99}},
                                    {"--speed X", speed, "Speed"},
                                    {"--fast", fast, "Hurry"},
                                    {"--up y|z", up, "Axis"},
                                    {"--level FILE", level, "Level"}},
                          .run = [this](const cli::Context&) { return play_game(); }};
        cli::Command inner = play;
        inner.name = "inner";
        inner.flags[0].usage = "NAME...";
        const Capture standard_output{STDOUT_FILENO};
        const Capture standard_error{STDERR_FILENO};
        status = cli::run_program(
            {.name = "game", .subcommands = {play, {.name = "group", .subcommands = {inner}}}},
            "1.2.3", arguments);
        out = standard_output.text();
        err = standard_error.text();
    }

    Result<cli::Exit> play_game() const {
        for (const std::string& name : names) {
            if (name == "bad") {
                return fail("a\nb.obj: broken");
            }
            cli::log_info("{} joined", name);
        }
        return fast ? cli::Exit::check_failed : cli::Exit::success;
    }
};

std::string refusal_of(const std::vector<std::string>& arguments) {
    const Game game{arguments};
    CHECK(game.status == 2);
    CHECK(game.out.empty());
    CHECK(game.err.find('\n') == game.err.size() - 1);
    const std::size_t start = game.err.find(": ") + 2;
    return game.err.substr(start, game.err.size() - 1 - start);
}

TEST_CASE("flags and arguments come in any order") {
    const Game played{{"--log-level", "off", "play", "Ada", "--speed", "-1.5", "Bo",
                       "--bot-count=7", "--level", "-", "--bot-count", "+8", "--", "--help"}};
    CHECK(played.status == 0);
    CHECK(played.names == std::vector<std::string>{"Ada", "Bo", "--help"});
    CHECK(played.speed == -1.5);
    CHECK(played.bot_count == 8);
    CHECK(played.level == "-");
    CHECK(played.err.empty());
}

TEST_CASE("a word is a flag only if it looks like one, and comes before the first --") {
    const Game played{{"play", "-", "-5", "", "[a,b]", "--fast=", "--level=a=b", "--", "-x", "--"}};
    CHECK(played.names == std::vector<std::string>{"-", "-5", "", "[a,b]", "-x", "--"});
    CHECK(played.fast);
    CHECK(played.level == "a=b");
    CHECK(refusal_of({"play", "-x"}).starts_with(R"(unknown flag "-x")"));
    CHECK(refusal_of({"play", "--level="}) == "--level needs a value");
    CHECK(refusal_of({"completion", "bash", "zsh"}).starts_with(R"(unexpected argument "zsh")"));
}

TEST_CASE("a failed check exits with 1, and bad input with 2 and one line") {
    CHECK(Game{{"play", "--fast"}}.status == 1);
    CHECK(refusal_of({"play", "bad"}) == R"(a\nb.obj: broken)");
    CHECK(Game{{"play", "bad", "--json"}}.out ==
          "{\"ok\": false, \"error\": \"a\\nb.obj: broken\"}\n");
}

TEST_CASE("bad usage names the flag and the cause") {
    CHECK(refusal_of({"paly"}) == R"(unknown command "paly"; did you mean "play"?)");
    CHECK(refusal_of({"group"}) == "a command must come first: one of inner");
    CHECK(refusal_of({"group", "inner"}) == "NAME... is missing; for example: game play Ada");
    CHECK(refusal_of({"play", "--sped=2"}) == R"(unknown flag "--sped"; did you mean "--speed"?)");
    CHECK(refusal_of({"play", "--speed"}) == "--speed needs a value");
    CHECK(refusal_of({"play", "--level", "--fast"}) == "--level needs a value");
    CHECK(refusal_of({"play", "--speed", "nan"}) == R"(--speed must be a number, not "nan")");
    CHECK(refusal_of({"play", "--speed", "1,5"}).ends_with("write a decimal point, and no comma"));
    CHECK(refusal_of({"play", "--bot-count", "-1"}) == "--bot-count must be from 1 to 99, not -1");
    CHECK(
        refusal_of({"play", "--bot-count", "4294967297"}).starts_with("--bot-count must be from"));
    CHECK(refusal_of({"play", "--bot-count", "1.5"}).starts_with("--bot-count must be a whole"));
    CHECK(refusal_of({"play", "--up", "west"}) ==
          R"(--up has the unknown value "west"; expected y or z)");
}

TEST_CASE("a flag beats a variable, which beats the file") {
    const test::TempFolder folder;
    const std::string file =
        folder.write("a.toml", "bot_count = 5\nspeed = 5\nup = 'z'\nfast = true");
    setenv("FOOTFALL_BOT_COUNT", "6", 1);
    setenv("FOOTFALL_SPEED", "6", 1);
    setenv("FOOTFALL_UP", "", 1);
    const Game game{{"play", "--config", file, "--speed", "7", "--fast=false"}};
    setenv("FOOTFALL_BOT_COUNT", "many", 1);
    CHECK(refusal_of({"play"}) == R"(FOOTFALL_BOT_COUNT must be a number, not "many")");
    for (const char* name : {"FOOTFALL_BOT_COUNT", "FOOTFALL_SPEED", "FOOTFALL_UP"}) {
        unsetenv(name);
    }
    CHECK(game.speed == 7);
    CHECK(game.bot_count == 6);
    CHECK(game.up == "z");
    CHECK_FALSE(game.fast);
}

TEST_CASE("one file can hold a table for each command, and its paths are relative to it") {
    const test::TempFolder folder;
    const std::string file =
        folder.write("a.toml", "speed = 1\nlevel = 'a.obj'\n[group.inner]\nspeed = 2\n");
    CHECK(Game{{"play", "--config", file}}.speed == 1);
    const Game inner{{"group", "inner", "Ada", "--config", file}};
    CHECK(inner.speed == 2);
    CHECK(inner.level == folder.path() / "a.obj");
}

TEST_CASE("a key at the top of the file does not trouble a command that lacks the flag") {
    const test::TempFolder folder;
    const std::string shared = folder.write("a.toml", "speed = 1");
    CHECK(Game{{"completion", "bash", "--config", shared}}.status == 0);
    const std::string misplaced = folder.write("b.toml", "[completion]\nspeed = 1");
    CHECK(Game{{"completion", "bash", "--config", misplaced}}.status == 2);
}

TEST_CASE("a mistake in the file is refused with its place") {
    const test::TempFolder folder;
    const auto refusal = [&](std::string_view text) {
        const std::string file = folder.write("a.toml", text);
        return refusal_of({"play", "--config", file}).substr(file.size());
    };
    CHECK(refusal("\nbot_cuont = 1") ==
          R"(:2:1: unknown key "bot_cuont"; did you mean "bot_count"?)");
    CHECK(refusal("[paly]") == R"(:1:2: unknown key "paly"; did you mean "play"?)");
    CHECK(refusal("bot-count = 0") == ":1:13: bot-count must be from 1 to 99, not 0");
    CHECK(refusal("speed = [1]") == ":1:9: speed cannot be an array");
    CHECK(refusal("bot-count = 1\nbot_count = 2") == ":2:1: bot_count is also set as bot-count");
    SUBCASE("in another command's table too") {
        CHECK(refusal("[group.inner]\nsped = 1") ==
              R"(:2:1: unknown key "sped"; did you mean "speed"?)");
        CHECK(refusal("[completion.jump]").starts_with(R"(:1:13: unknown key "jump")"));
    }
    SUBCASE("but a newer version comes first") {
        CHECK(refusal("aim = 1\nversion = 2").starts_with(":2:11: the file has format version 2"));
        CHECK(refusal("version = '1'") == ":1:11: version must be a whole number from 1 up");
        CHECK(Game{{"play", "--config", folder.write("b.toml", "version = 1")}}.status == 0);
    }
}

TEST_CASE("a mistake in one flag is reported in the form that another asks for") {
    CHECK(Game{{"play", "--bot-count", "0", "--log-format", "json"}}.err.starts_with("{\"time\""));
}

TEST_CASE("help shows defaults and an example, and runs nothing") {
    const Game game{{"play", "bad", "--help"}};
    CHECK(game.status == 0);
    CHECK(game.out.find("Bots (default: 4)") != std::string::npos);
    CHECK(game.out.ends_with("Example:\n  game play Ada\n"));
    CHECK(Game{{"help", "play"}}.out == game.out);
    CHECK(Game{{"group", "-h"}}.out.ends_with("game play Ada\n"));
    CHECK(Game{{"--version"}}.out == "game 1.2.3\n");
}

TEST_CASE("a name cannot forge a log line") {
    CHECK(Game{{"play", "a\nb"}}.err.ends_with("Z info a\\nb joined\n"));
    const std::string line = Game{{"play", "\"\n", "--log-format", "json"}}.err;
    CHECK(line.starts_with("{\"time\":\""));
    CHECK(line.ends_with("Z\",\"level\":\"info\",\"message\":\"\\\"\\n joined\"}\n"));
}

}  // namespace
}  // namespace footfall
