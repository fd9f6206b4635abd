#include <sstream>

#include "tests/end_to_end/checks.hpp"

namespace footfall::test {
namespace {

void check_help_below(const Arguments& command) {
    Arguments arguments = command;
    arguments.emplace_back("--help");
    const Finished help = run_footfall(arguments);
    INFO(help.out);
    CHECK(help.status == 0);
    REQUIRE(contains(help.out, "\nExample"));
    CHECK(contains(help.out.substr(help.out.rfind("\nExample")), "footfall "));

    std::istringstream lines{help.out};
    bool listing = false;
    for (std::string line; std::getline(lines, line);) {
        listing = line == "Commands:" || (listing && !line.empty());
        if (listing && line.find_first_not_of(' ') == 2) {
            arguments.back() = line.substr(2, line.find(' ', 2) - 2);
            check_help_below(arguments);
        }
    }
}

/// What bash offers for the last of these words.
std::string offers_for(const std::string& words) {
    const std::string script = "source <(\"$0\" completion bash); COMP_WORDS=(footfall " + words +
                               "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _footfall; "
                               "printf %s \"${COMPREPLY[*]}\"";
    return Process{"bash", {"-c", script, built_path("footfall")}}.wait().out;
}

TEST_CASE("every command's help has an example") {
    check_help_below({});
}

TEST_CASE("bash completes commands, flags and their values") {
    CHECK(offers_for("dem") == "demo");
    CHECK(offers_for("replay ver") == "verify");
    CHECK(offers_for("bot --count 3 --lat") == "--latency");
    CHECK(offers_for("bot --behavior ''") == "mixed wander fight idle game");
    CHECK(offers_for("demo --level ''").empty());
}

}  // namespace
}  // namespace footfall::test
