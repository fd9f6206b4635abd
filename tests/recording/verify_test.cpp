#include "tests/recording/match.hpp"

namespace footfall::test {
namespace {

using namespace recording;

constexpr std::uint64_t slide_tick = 100;

/// Both run straight ahead; player 2 slides once.
Command sliding(const World& world, PlayerId player) {
    const bool slides = player == 2 && world.tick == slide_tick;
    return make_command(0, 1, 0, 0, bit(Button::run) | (slides ? bit(Button::slide) : 0));
}

Scene with_decay(float factor) {
    Tuning tuning = default_tuning();
    tuning.slide.decay *= factor;
    return flat_scene(tuning);
}

Recording two_runners(const Scene& played, bool keeps_states, const RecordedMatch::Script& script) {
    MemorySink sink;
    RecordedMatch match{sink, played, flat_scene(), keeps_states};
    match.join(Vec3{});
    match.join(Vec3{5, 0, 0});
    match.play(400, script);
    match.finish();
    return must(Recording::open(sink.bytes));
}

/// The first tick after which the two scenes' worlds differ, found without any recording.
std::uint64_t first_affected_tick(const Scene& one, const Scene& other) {
    MemorySink unused;
    std::array<RecordedMatch, 2> matches{RecordedMatch{unused, one}, RecordedMatch{unused, other}};
    for (RecordedMatch& match : matches) {
        match.join(Vec3{});
        match.join(Vec3{5, 0, 0});
        match.play(400, sliding);
    }
    return std::ranges::mismatch(matches[0].worlds, matches[1].worlds).in1->tick - 1;
}

}  // namespace

TEST_CASE("a thousandth more slide.decay is found at its first tick, player and field") {
    const std::uint64_t affected = first_affected_tick(flat_scene(), with_decay(1.001F));
    CHECK(affected - slide_tick <= 1);
    for (const bool keeps_states : {true, false}) {
        const Recording recording = two_runners(flat_scene(), keeps_states, sliding);
        const Verdict verdict = must(verify(recording, with_decay(1.001F)));
        REQUIRE(verdict.divergence);
        CHECK(verdict.ticks == affected);
        CHECK(verdict.divergence->tick == affected);
        CHECK(verdict.divergence->compared_tick == affected);
        CHECK(verdict.divergence->reproduces_as_recorded);
        const Difference& first = verdict.divergence->differences.at(0);
        CHECK(first.player == 2);
        CHECK(first.field.name == "position");
        // A slide that slows sooner has gone less far along -Z.
        CHECK(std::bit_cast<float>(first.actual[2]) > std::bit_cast<float>(first.expected[2]));
    }
}

TEST_CASE("a recording with no slide passes under another slide.decay") {
    const Verdict verdict =
        must(verify(two_runners(flat_scene(), true, circling), with_decay(1.001F)));
    CHECK_FALSE(verdict.divergence);
    CHECK(verdict.ticks == 400);
}

TEST_CASE("when the rules have changed, the fields come from the state or the next keyframe") {
    const std::uint64_t affected = first_affected_tick(flat_scene(), with_decay(2));
    for (const bool keeps_states : {true, false}) {
        const Recording recording = two_runners(with_decay(2), keeps_states, sliding);
        const Divergence divergence = must(verify(recording, recording.scene())).divergence.value();
        CHECK(divergence.tick == affected);
        CHECK(divergence.compared_tick == (keeps_states ? affected : 299));
        CHECK_FALSE(divergence.reproduces_as_recorded);
        CHECK(divergence.differences.at(0).player == 2);
    }
}

TEST_CASE("a tolerance accepts drift up to its distance, and reports the largest") {
    // A slide covers its first speed over twice its decay, 2.67 m. With 1 % more decay that is
    // 2.6 cm less, but it ends 7 ms sooner, and the run that follows gains up to a tick's 9 cm.
    const Recording recording = two_runners(flat_scene(), false, sliding);
    const Verdict loose = must(verify(recording, with_decay(1.01F), {.tolerance = 0.1F}));
    CHECK_FALSE(loose.divergence);
    CHECK(loose.unmeasured_ticks == 0);
    CHECK(loose.drift.value().position.player == 2);
    CHECK(loose.drift->distance > 0.02F);

    const Verdict tight = must(verify(recording, with_decay(1.01F), {.tolerance = 0.01F}));
    CHECK(tight.divergence.value().tick > slide_tick + 10);
    CHECK(tight.divergence->differences.at(0).field.name == "position");
    CHECK(tight.drift.value().distance == doctest::Approx(0.01).epsilon(0.002));
}

TEST_CASE("a keyframe that is not where its ticks lead is damaged") {
    MemorySink sink;
    RecordedMatch match{sink, flat_scene()};
    match.join(Vec3{});
    match.play(10, circling);
    SUBCASE("in what is hashed") {
        match.worlds.back().players[0].health = 1;
    }
    SUBCASE("in the past positions, which are not") {
        match.worlds.back().trails[0].position.x += 1;
    }
    match.finish();
    const Recording recording = must(Recording::open(sink.bytes));
    CHECK(refusal(verify(recording, recording.scene())).starts_with("the keyframe at tick 10 is"));
}

TEST_CASE("an entity that only one world has is a difference in its presence") {
    World expected;
    expected.projectiles.push_back({.id = 4, .owner = 2});
    const Difference gone = differences(expected, World{}, 5).at(0);
    CHECK(gone.entity == "projectile");
    CHECK(gone.id == 4);
    CHECK(gone.player == 2);
    CHECK(gone.field.name == "present");
    CHECK((gone.expected[0] == 1 && gone.actual[0] == 0));
}

}  // namespace footfall::test
