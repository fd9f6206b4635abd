#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include <doctest/doctest.h>

#include "tests/serve/served.hpp"

namespace footfall::test {
namespace {

nlohmann::json verified_recordings(const TempFolder& folder) {
    const Finished verified = run_footfall({"replay", "verify", "--json", folder.path()});
    CHECK_MESSAGE(verified.status == 0, verified.out, verified.err);
    return nlohmann::json::parse(verified.out)["recordings"];
}

void check_refused(const Arguments& arguments, std::string_view cause, const Launch& launch = {}) {
    const Finished refused = run_footfall(arguments, launch);
    CHECK(refused.status == 2);
    CHECK_MESSAGE(contains(refused.err, cause), refused.err);
}

}  // namespace

TEST_CASE("8 sessions on 2 workers with bots coming and going end by SIGTERM and verify") {
    const TempFolder folder;
    Served server{{"--workers", "2", "--record", folder.path(), "--drain-timeout", "0.2"}};
    Process bots = server.start_bots({"--count", "16", "--sessions", "8", "--churn", "0.5"});
    CHECK(eventually([&] { return server.sessions().size() == 8; }));
    CHECK(server.reaches_tick(120));
    std::map<int, int> sessions_of_worker;
    CHECK(eventually([&] {
        sessions_of_worker.clear();
        for (const nlohmann::json& session : server.sessions()) {
            ++sessions_of_worker[session["worker"]];
        }
        return sessions_of_worker == std::map<int, int>{{0, 4}, {1, 4}};
    }));

    server.process.signal(SIGTERM);
    const Finished served = server.process.wait();
    REQUIRE(served.status == 0);
    const nlohmann::json recordings = verified_recordings(folder);
    CHECK(recordings.size() == 8);
    int ticks = 0;
    for (const nlohmann::json& recording : recordings) {
        CHECK(recording["truncated"] == false);
        ticks += recording["ticks"].get<int>();
    }
    CHECK(nlohmann::json::parse(served.out)["ticks"] == ticks);
}

TEST_CASE("a second signal ends a drain at once and just as cleanly") {
    const TempFolder folder;
    Served server{{"--record", folder.path(), "--drain-timeout", "3600"}};
    Process bots = server.start_bots({"--count", "2"});
    CHECK(eventually([&] { return server.characters().size() == 2; }));
    server.process.signal(SIGTERM);
    REQUIRE(server.process.wait_for("draining"));
    CHECK(run_footfall({"health", "--admin", server.admin}).status == 0);
    CHECK(run_footfall({"health", "--admin", server.admin, "--ready"}).status == 1);
    CHECK(contains(server.start_bots({"--duration", "1"}).wait().err, "admits nobody"));

    server.process.signal(SIGINT);
    CHECK(server.process.wait().status == 0);
    CHECK(contains(bots.wait().err, "the server shut down"));
    CHECK(verified_recordings(folder)[0]["truncated"] == false);
    CHECK(run_footfall({"health", "--admin", server.admin}).status == 1);
}

TEST_CASE("after a kill returning players get their own characters") {
    const TempFolder folder;
    std::map<std::string, int> before;
    {
        Served server{{"--record", folder.path()}};
        const Process bots = server.start_bots({"--count", "3", "--first-id", "100"});
        CHECK(eventually([&] { return (before = server.characters()).size() == 3; }));
        // What the disk has taken since then holds all three.
        const auto file = std::filesystem::directory_iterator {
            folder.path()
        } -> path();
        for (int chunks = 0; chunks < 3; ++chunks) {
            const auto size = std::filesystem::file_size(file);
            CHECK(eventually([&] { return std::filesystem::file_size(file) > size; }));
        }
        server.process.signal(SIGKILL);
        server.process.wait();
    }
    folder.write("broken.ffr", "not a recording");
    Served server{{"--record", folder.path(), "--resume", "--drain-timeout", "0"}};
    CHECK(contains(server.process.err(), "broken.ffr"));
    const Process bot = server.start_bots({"--count", "1", "--first-id", "102"});
    const std::map<std::string, int> expected{{"102", before["102"]}};
    CHECK(eventually([&] { return server.characters() == expected; }));
    server.process.signal(SIGTERM);
    CHECK(server.process.wait().status == 0);
    std::filesystem::remove(folder.path() / "broken.ffr");
    CHECK(verified_recordings(folder).size() == 2);

    const Served third{{"--record", folder.path(), "--resume"}};
    CHECK(!contains(third.process.err(), "resuming"));
}

TEST_CASE("resuming spares live recordings and gets past damage and names what it leaves out") {
    const TempFolder folder;
    const Arguments resume =
        Arguments{"serve", "--listen", "127.0.0.1:0", "--admin", "off", "--duration", "0"} +
        Arguments{"--resume", "--record", folder.path()};
    Served server{{"--record", folder.path()}};
    const Process bots = server.start_bots({"--count", "2", "--sessions", "2"});
    const auto files = [&] {
        return std::vector<std::filesystem::path>{
            std::filesystem::directory_iterator{folder.path()}, {}};
    };
    CHECK(eventually([&] {
        return files().size() == 2 && run_footfall({"replay", "verify", folder.path()}).status == 0;
    }));
    const Finished neighbour = run_footfall(resume + Arguments{"--record-limit", "0.001"});
    CHECK(!contains(neighbour.err, "resuming"));
    REQUIRE(files().size() == 2);

    server.process.signal(SIGKILL);
    server.process.wait();
    for (const std::filesystem::path& file : files()) {
        std::ofstream{file, std::ios::app} << std::string(100, 'x');
    }
    const std::string log = run_footfall(resume + Arguments{"--max-sessions", "1"}).err;
    CHECK_MESSAGE(contains(log, "is damaged"), log);
    CHECK(contains(log, "info resuming session"));
    CHECK(contains(log, "not resuming session"));
}

TEST_CASE("a log that nobody reads does not stop the server") {
    const TempFolder folder;
    const std::string log = folder.path() / "log";
    REQUIRE(mkfifo(log.c_str(), 0600) == 0);
    const int pipe = open(log.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
    while (write(pipe, "full", 4) > 0) {
    }
    const char* script = R"(exec "$0" serve --listen "$1" --admin off 2>"$2")";
    const std::string listen = free_address();
    Process server{"sh", {"-c", script, built_path("footfall"), listen, log}};
    CHECK(run_footfall({"bot", "--connect", listen, "--count", "1", "--duration", "0.1"}).status ==
          0);
    server.signal(SIGTERM);
    CHECK(server.wait().status == 0);
    close(pipe);
}

TEST_CASE("SIGTERM while the game is being loaded ends the server with 0") {
    const TempFolder folder;
    const std::string tuning = folder.path() / "tuning.toml";
    REQUIRE(mkfifo(tuning.c_str(), 0600) == 0);
    Process server =
        start_footfall({"serve", "--listen", "127.0.0.1:0", "--admin", "off", "--tuning", tuning});
    int pipe = -1;
    // This end opens only once the server is at the other.
    REQUIRE(eventually(
        [&] { return (pipe = open(tuning.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC)) >= 0; }));
    server.signal(SIGTERM);
    close(pipe);
    CHECK(server.wait().status == 0);
}

TEST_CASE("when the disk takes no more the game goes on and the errors are counted") {
    const TempFolder folder;
    Served server{{"--record", folder.path(), "--drain-timeout", "0"}};
    // Room for the log, which is a file here too, but not for the level.
    const rlimit limit{2000, 2000};
    REQUIRE(prlimit(server.process.id(), RLIMIT_FSIZE, &limit, nullptr) == 0);
    const Process bot = server.start_bots({"--count", "1"});
    CHECK(server.process.wait_for("File too large"));
    CHECK(server.reaches_tick(60));
    server.process.signal(SIGTERM);
    CHECK(nlohmann::json::parse(server.process.wait().out)["recording_errors"] > 0);
}

TEST_CASE("a low soft limit on open files does not limit the sessions that are recorded") {
    const TempFolder folder;
    const char* script = R"(ulimit -Sn 24; exec "$0" serve --json --listen 127.0.0.1:0 \
                            --admin off --workers 1 --record "$1")";
    Process server{"sh", {"-c", script, built_path("footfall"), folder.path()}};
    const std::string address = server.wait_for("listening on ").value();
    CHECK(run_footfall({"bot", "--connect", address, "--count", "24", "--sessions", "24",
                        "--behavior", "idle", "--duration", "0.1"})
              .status == 0);
    server.signal(SIGTERM);
    const nlohmann::json totals = nlohmann::json::parse(server.wait().out);
    CHECK(totals["sessions"] == 24);
    CHECK(totals["recording_errors"] == 0);
}

TEST_CASE("with more sessions than it may open files a server records all and stays healthy") {
    const TempFolder folder;
    const char* script = R"(ulimit -n 32; exec "$0" serve --json --listen 127.0.0.1:0 \
                            --admin 127.0.0.1:0 --workers 1 --drain-timeout 0 --record "$1")";
    Process server{"sh", {"-c", script, built_path("footfall"), folder.path()}};
    const std::string admin = server.wait_for("admin pages at http://").value();
    const Process bots =
        start_footfall({"bot", "--connect", server.wait_for("listening on ").value(), "--count",
                        "40", "--sessions", "40", "--behavior", "idle"});
    REQUIRE(eventually([&] {
        return std::distance(std::filesystem::directory_iterator{folder.path()}, {}) == 40;
    }));
    CHECK(eventually([&] { return run_footfall({"health", "--admin", admin}).status == 0; }));
    server.signal(SIGTERM);
    CHECK(nlohmann::json::parse(server.wait().out)["recording_errors"] == 0);
    CHECK(run_footfall({"replay", "verify", "--whole", folder.path()}).status == 0);
}

TEST_CASE("only bots with the server's key get in and the key is never logged") {
    const TempFolder folder;
    const std::string key = folder.path() / "footfall.key";
    REQUIRE(run_footfall({"keygen", "--out", key}).status == 0);
    Served server{{"--key-file", key, "--log-level", "debug"}};
    const Process stranger = server.start_bots({});
    CHECK(server.process.wait_for("made with another key"));
    CHECK(server.start_bots({"--key-file", key, "--duration", "0.1"}).wait().status == 0);
    CHECK(!contains(server.process.err(), contents_of(key).substr(0, 16)));
}

TEST_CASE("serve refuses bad settings and names the cause") {
    const TempFolder folder;
    const Served other;
    const Arguments serve{"serve", "--duration", "0"};
    const Arguments anywhere{"--listen", "127.0.0.1:0", "--admin", "off"};
    check_refused(serve + Arguments{"--listen", other.address}, "already in use");
    check_refused(serve + Arguments{"--listen", "127.0.0.1:0", "--admin", other.admin},
                  "already in use");
    check_refused(serve + Arguments{"--listen", "0.0.0.0:0"}, "--insecure");
    check_refused(serve + Arguments{"--listen", "127.0.0.1"}, "--listen");
    check_refused(serve + anywhere + Arguments{"--public-address", "0.0.0.0:1"}, "no client can");
    check_refused(serve + anywhere + Arguments{"--bandwidth", "63"}, "--bandwidth");
    check_refused(serve + anywhere + Arguments{"--resume"}, "--record");
    check_refused(serve + anywhere + Arguments{"--key-file", folder.write("short.key", "abc")},
                  "short.key: not a key");
    check_refused(serve + anywhere, "AGONES_SDK_HTTP_PORT", {{{"AGONES_SDK_HTTP_PORT", "70000"}}});
    CHECK(run_footfall(serve + anywhere).status == 0);
}

}  // namespace footfall::test
