#include "server/archive/new_file.hpp"
#include "tests/replay/project.hpp"

namespace footfall::test {
namespace {

struct Writer {
    std::string kind;
    Arguments before_path;
};

const std::vector<Writer>& writers() {
    static const std::vector<Writer> all{
        {"token", {"token", "--out"}},
        {"report", {"run", "short.toml", "--trace"}},
        {"report", {"run", "short.toml", "--plot"}},
        {"report", {"run", "short.toml", "--junit"}},
        {"report", {"level", "floor.obj", "--plot"}},
        {"report", {"replay", "export", "short.ffr", "--output"}},
        {"report", {"replay", "verify", "short.ffr", "--junit"}},
        {"recording", {"run", "short.toml", "--force", "--record"}},
        {"recording", {"replay", "trim", "short.ffr", "--force", "--output"}}};
    return all;
}

struct Guarded : Project {
    Guarded() {
        folder.write("short.toml", "level = \"floor.obj\"\nticks = 2\n[[player]]\n");
        run(0, {"run", "short.toml", "--record", "short.ffr"});
    }

    Finished write(int status, const Writer& writer, const std::string& path) const {
        Arguments arguments = writer.before_path;
        arguments.push_back(path);
        return run(status, arguments);
    }
};

}  // namespace

TEST_CASE("every output replaces a file of its own kind and no other, whatever the name") {
    const Guarded project;
    project.run(0, {"keygen", "--out", "key"});
    project.run(0, {"level", "floor.obj", "--cook", "floor.ffl"});
    project.run(0, {"token", "--out", "token"});
    project.run(0, {"run", "short.toml", "--junit", "report"});
    const std::map<std::string, std::string> kinds{
        {"key", project.read("key")},           {"raw key", std::string(32, '\xA7')},
        {"tuning", project.read("decay.toml")}, {"buffer", std::string(48, '\0')},
        {"cooked", project.read("floor.ffl")},  {"token", project.read("token")},
        {"report", project.read("report")},     {"recording", project.read("short.ffr")}};
    for (const Writer& writer : writers()) {
        for (const auto& entry : kinds) {
            INFO(writer.before_path.front(), " ", writer.before_path.back(), " on a ", entry.first);
            project.folder.write("file", entry.second);
            const bool may_replace = entry.first == writer.kind;
            const Finished finished = project.write(may_replace ? 0 : 2, writer, "file");
            CHECK((may_replace || project.read("file") == entry.second));
            CHECK((may_replace || contains(finished.err, "file: ")));
        }
        std::filesystem::remove(project.folder.path() / "file");
        project.write(0, writer, "file");
        project.write(0, writer, "file");
    }
}

TEST_CASE("a file's extension lets a report replace it, unless it holds something better") {
    const Guarded project;
    project.folder.write("a.svg", "stale");
    project.run(0, {"level", "floor.obj", "--plot", "a.svg"});
    for (const std::string& precious : {std::string(64, '7') + "\r\n", project.read("short.ffr")}) {
        project.folder.write("a.svg", precious);
        project.run(2, {"level", "floor.obj", "--plot", "a.svg"});
        CHECK((project.read("a.svg") == precious));
    }
    project.folder.write("b.ffl", project.read("short.ffr"));
    project.run(2, {"level", "floor.obj", "--cook", "b.ffl"});
}

TEST_CASE("no output replaces a recording that a server is writing") {
    const Guarded project;
    const std::string bytes = project.read("short.ffr");
    archive::NewFile live;
    REQUIRE(!live.create(project.folder.path() / "live.ffr",
                         {{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}}));
    for (const Writer& writer : writers()) {
        CHECK(contains(project.write(2, writer, "live.ffr").err, "a server is still writing it"));
    }
}

}  // namespace footfall::test
