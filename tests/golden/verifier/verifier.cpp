// Verifies recordings with nothing but the simulation and the recording format, so that it builds
// quickly for any platform. Each is played from its start, and again from every keyframe.
// With --scripts it prints what the sandbox makes of its hazards, to compare with scripts.txt.
// With --fingerprints it prints those of each feature, to compare with fingerprints.txt.
// With --api it prints a hash for each of some random games, to compare between two platforms.

#include <cstdio>
#include <cstdlib>
#include <string>

#include "proto/recording/verify.hpp"
#include "tests/golden/verifier/fingerprints.hpp"
#include "tests/golden/verifier/random_script.hpp"
#include "tests/golden/verifier/script_hazards.hpp"
#include "tests/golden/verifier/workout.hpp"

namespace footfall::recording {
namespace {

Result<> verify_range(const Recording& recording, TickRange range) {
    return verify(recording, recording.scene(), {.range = range})
        .and_then([&](const Verdict& verdict) -> Result<> {
            if (verdict.ticks == range.size()) {
                return {};
            }
            std::string message = "from tick " + std::to_string(range.first) + ", it stops at " +
                                  std::to_string(range.first + verdict.ticks);
            const Divergence divergence = verdict.divergence.value_or(Divergence{});
            for (const Difference& found : divergence.differences) {
                message += "; " + std::string{found.entity} + " " + std::to_string(found.id) +
                           " differs in " + std::string{found.field.name};
            }
            return fail(message);
        });
}

Result<> verify_every_way(const Recording& recording) {
    // One of the first release's files is of a server that was killed, so it may be truncated.
    if (recording.ticks().size() == 0) {
        return fail("it has no ticks");
    }
    Result<> result = verify_range(recording, recording.ticks());
    const auto keyframes = recording.keyframe_ticks();
    for (std::size_t i = 1; result && i + 1 < keyframes.size(); ++i) {
        result = verify_range(recording, {keyframes[i], keyframes[i + 1]});
    }
    if (result && recording.build().fingerprint != this_build(recording.scene()).fingerprint) {
        return fail("it plays the same, but was made by a build with another fingerprint");
    }
    return result;
}

Result<> verify_file(const char* path) {
    std::FILE* file = std::fopen(path, "rb");
    if (file == nullptr) {
        return fail("it cannot be read");
    }
    std::vector<std::uint8_t> bytes;
    for (int byte = std::fgetc(file); byte != EOF; byte = std::fgetc(file)) {
        bytes.push_back(static_cast<std::uint8_t>(byte));
    }
    std::fclose(file);
    return Recording::open(std::move(bytes)).and_then(verify_every_way);
}

void print_random_games(std::uint64_t count) {
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        const Result<test::Workout> workout = test::work_out(test::random_script(seed), 60);
        const std::string result =
            workout ? std::to_string(workout->hash) : workout.error().message;
        std::printf("%s %s\n", std::to_string(seed).c_str(), result.c_str());
    }
}

}  // namespace
}  // namespace footfall::recording

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
    if (count < 2) {
        std::fputs("Usage: verifier RECORDING... | --scripts | --fingerprints | --api [GAMES]\n",
                   stderr);
        return 2;
    }
    if (std::string_view{arguments[1]} == "--scripts") {
        std::fputs(footfall::script::hazard_transcript().c_str(), stdout);
        return 0;
    }
    if (std::string_view{arguments[1]} == "--fingerprints") {
        std::fputs(footfall::test::fingerprint_list().c_str(), stdout);
        return 0;
    }
    if (std::string_view{arguments[1]} == "--api") {
        footfall::recording::print_random_games(count > 2 ? std::strtoull(arguments[2], nullptr, 10)
                                                          : 50);
        return 0;
    }
    int status = 0;
    for (int i = 1; i < count; ++i) {
        if (const auto result = footfall::recording::verify_file(arguments[i])) {
            std::printf("ok    %s\n", arguments[i]);
        } else {
            std::printf("FAIL  %s: %s\n", arguments[i], result.error().message.c_str());
            status = 1;
        }
    }
    return status;
}
