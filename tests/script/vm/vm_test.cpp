#include <doctest/doctest.h>

#include "tests/golden/verifier/toy_host.hpp"

namespace footfall::script {
namespace {

TEST_CASE("a hook reads and writes the host's state through handles") {
    ToyHost host;
    REQUIRE(host.load(R"(
        local STEP = vec3(1, 2, 3)
        function hook()
          for t in things(2) do
            t.health = t.health - 10 * t.id
            t.position = t.position + STEP * t.id
            t.scores[t.id] = t:heal(1)
          end
          return ("%s at %s"):format(thing(2), thing(2).position)
        end
        function hide() STEP = 1 end
        function spin() while true do end end)"));
    CHECK(host.call("hook").text == "thing 2 at vec3(2, 4, 6)");
    CHECK(host.things[1].health == 91);
    CHECK(host.things[2].scores[1] == 81);
    CHECK(host.call("hide").text ==
          "main.lua:11: the local 'STEP' cannot change once the script has loaded; declare it as "
          "state");
    CHECK(host.call("spin", 500).text ==
          "main.lua:12: the script ran past its budget of 500 instructions");
    CHECK(host.call("hook").text == "thing 2 at vec3(4, 8, 12)");
}

}  // namespace
}  // namespace footfall::script
