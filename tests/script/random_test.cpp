// Scripts that use the whole API at random.

#include "sim/script/api.hpp"
#include "tests/golden/verifier/random_script.hpp"
#include "tests/golden/verifier/workout.hpp"
#include "tests/script/play.hpp"

namespace footfall::test {

TEST_CASE("whatever a script does, the world can be saved, and is all of its state") {
    std::string all_sources;
    std::size_t printed = 0;
    std::size_t failures = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        const std::string source = random_script(seed);
        const Result<Workout> workout = work_out(source, 60);
        REQUIRE_MESSAGE(workout, workout.error().message);
        REQUIRE_MESSAGE(workout->loaded, load_error(source));
        all_sources += source;
        printed += workout->printed;
        failures += workout->failures;
    }
    // Most statements print what they give, so most of them work.
    CHECK(printed > 2 * failures);
    CHECK(failures > 0);
    for (const script::Binding& binding : script::bindings()) {
        const bool is_bound = binding.call != nullptr || binding.get != nullptr;
        INFO(script::written_name(binding));
        CHECK((!is_bound || all_sources.find(binding.name) != std::string::npos));
    }
}

}  // namespace footfall::test
