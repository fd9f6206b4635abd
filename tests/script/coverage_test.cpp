#include <set>

#include "tests/script/play.hpp"

namespace footfall::test {
namespace {

TEST_CASE("watching a script's lines finds those that never ran, and costs no budget") {
    const Scene plain = scene_with(R"(local match = state.match { ticks = "int" }
        local function sum(...)
          local total = 0
          for _, value in ipairs { ... } do
            total = total + value
          end
          return total
        end
        local STEP = sum(0, 1)
        function on.tick()
          if match.ticks < 100 then
            match.ticks = sum(match.ticks, STEP)
          else
            finish {}
          end
        end
        function on.leave(p)
          print(p.id)
        end)")
                            .value();
    std::set<int> with_code;
    std::set<int> reached;
    Script script = *plain.script;
    script.watch_lines = [&](std::string_view /*file*/, int line, bool ran) {
        with_code.insert(line);
        if (ran) {
            reached.insert(line);
        }
    };
    Scene watched = plain;
    watched.script = std::make_shared<const Script>(script);
    {
        Play first{plain, 1, 2};
        Play second{watched, 1, 2};
        first.tick(3);
        second.tick(3);
        CHECK(first.world == second.world);
        CHECK(first.simulator.script_output().instructions ==
              second.simulator.script_output().instructions);
    }
    std::erase_if(with_code, [&](int line) { return reached.contains(line); });
    CHECK(with_code == std::set{14, 18});
    CHECK(reached.contains(12));
}

}  // namespace
}  // namespace footfall::test
