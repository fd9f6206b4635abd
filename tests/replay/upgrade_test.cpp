#include <sstream>

#include "tests/replay/project.hpp"

namespace footfall::test {
namespace {

std::string released(const std::string& name) {
    return source_path("tests/compatibility/v1/matches/" + name).string();
}

}  // namespace

// The digests are of what the first release's `replay export` wrote.
TEST_CASE("the first release's recordings export byte for byte as they did") {
    const Project project;
    std::istringstream digests{contents_of(released("exports.sha256"))};
    int count = 0;
    for (std::string digest, name; digests >> digest >> name; ++count) {
        CAPTURE(name);
        project.run(0, {"replay", "export", released(name), "--output", "trace.jsonl"});
        CHECK(Process{"sha256sum", {"trace.jsonl"}, {.folder = project.folder.path()}}
                  .wait()
                  .out.starts_with(digest));
    }
    CHECK(count == 13);
}

TEST_CASE("the first release's scenarios play as they did, bots and imported levels included") {
    const Project project;
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator{released("")}) {
        if (entry.path().extension() == ".toml") {
            const Finished run = project.run(0, {"run", entry.path().string(), "--record",
                                                 "now.ffr", "--hashes-only", "--force"});
            CHECK(contains(run.err, "1 scenario with no `rules` played under rules 1"));
            project.run(
                0, {"replay", "diff", released(entry.path().stem().string() + ".ffr"), "now.ffr"});
            ++count;
        }
    }
    CHECK(count == 11);
}

TEST_CASE(
    "the rules are the flag's, or else the tuning file's, or else the scenario's, or else 1") {
    const Project project;
    project.folder.write("pinned.toml", "rules = 2\nticks = 5\n");
    project.folder.write("one.toml", "rules = 1\n");
    const auto rules_of = [&](Arguments arguments) {
        arguments.insert(arguments.begin(), "run");
        arguments.insert(arguments.end(), {"--record", "r.ffr", "--force"});
        project.run(0, arguments);
        return project.json(0, {"replay", "info", "r.ffr"})["rules_version"];
    };
    CHECK(rules_of({"slide.toml"}) == 1);
    CHECK(rules_of({"pinned.toml"}) == 2);
    CHECK(rules_of({"pinned.toml", "--tuning", "one.toml"}) == 1);
    CHECK(rules_of({"slide.toml", "--tuning", "one.toml", "--rules", "latest"}) == 2);
    CHECK_FALSE(contains(project.run(0, {"run", "pinned.toml"}).err, "no `rules`"));

    project.folder.write("later.toml", "ticks = 5\nrules = 99\n");
    const Finished later = project.run(2, {"run", "later.toml"});
    CHECK(contains(later.out + later.err, R"(later.toml:2:9: there are no rules "99")"));
    CHECK(contains(project.run(2, {"run", "slide.toml", "--rules", "new"}).err,
                   "--rules: there are no"));
}

}  // namespace footfall::test
