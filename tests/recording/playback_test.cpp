#include "sim/math/random.hpp"
#include "tests/recording/match.hpp"

namespace footfall::test {
namespace {

using namespace recording;

/// Drops the chunks from one tick up to the next keyframe, as a writer with a full disk does.
struct LossySink final : Sink {
    MemorySink kept;
    bool dropping = false;

    void write(std::span<const std::uint8_t> chunk, bool is_keyframe) override {
        dropping = dropping && !is_keyframe;
        if (!dropping) {
            kept.write(chunk, is_keyframe);
        }
    }
};

}  // namespace

TEST_CASE("a recording gives back every join, leave, name and command") {
    MemorySink sink;
    RecordedMatch match{sink, flat_scene()};
    Random random{1};
    const auto any_bits = [&](const World& /*world*/, PlayerId /*player*/) {
        const auto any = [&]<class Number>(Number& number) {
            number = static_cast<Number>(random.next());
        };
        Command command;
        std::apply([&](auto&... members) { (any(members), ...); },
                   std::tie(command.right, command.forward, command.yaw, command.pitch,
                            command.pressed, command.held, command.rewind));
        return command;
    };
    match.join(Vec3{1, 0, 2}, "Ada");
    match.join({}, "Zoë\n\"");
    match.play(40, any_bits);
    match.leave(1);
    match.join(Vec3{5, 0, 5});
    match.play(300, any_bits);
    match.finish();

    const Recording recording = must(Recording::open(sink.bytes));
    CHECK(recording.description().session == "yard");
    CHECK(recording.seed() == 5);
    CHECK(recording.ticks() == TickRange{0, 340});
    CHECK_FALSE(recording.truncated());
    TickReader reader{recording};
    for (std::uint64_t tick = 0; tick < 340; ++tick) {
        REQUIRE(must(reader.at(tick))->input == match.inputs[tick]);
    }
    CHECK(must(reader.at(0))->joined[0] == Member{1, 1001, "Ada"});
    CHECK(must(recording.keyframe_before(339)).members ==
          std::vector<Member>{{2, 1002, "Zoë\n\""}, {3, 1003, ""}});
}

TEST_CASE("seeking, forward or back, finds the world that was played") {
    MemorySink sink;
    RecordedMatch match{sink, flat_scene()};
    match.join(Vec3{});
    match.play(700, circling);
    match.finish();
    Playback playback = must(Playback::as_recorded(must(Recording::open(sink.bytes))));
    for (const std::uint64_t tick : {650, 300, 301, 299, 1, 700, 600, 610, 610}) {
        CAPTURE(tick);
        must(playback.seek(tick));
        CHECK(playback.world() == match.worlds[tick]);
        CHECK(playback.played()->input == match.inputs[tick - 1]);
    }
    must(playback.seek(9999));
    CHECK(playback.at_end());
    must(playback.seek(0));
    CHECK(playback.world() == match.worlds[0]);
}

TEST_CASE("a match that is never closed loses under a second, and can go on from there") {
    for (const std::uint32_t rate : {20U, 60U, 240U}) {
        MemorySink sink;
        RecordedMatch match{sink, flat_scene(default_tuning(), rate)};
        match.join(Vec3{}, "Ada");
        match.play(6 * rate - 1, circling);

        const Recording cut = must(Recording::open(sink.bytes));
        CHECK_FALSE(cut.finished());
        const Keyframe last = must(last_state(cut));
        CHECK(last.world.tick > 5 * rate);
        CHECK(last.world == match.worlds[last.world.tick]);
        CHECK(last.members == std::vector<Member>{{1, 1001, "Ada"}});

        MemorySink next;
        Recorder resumed{next, {}, cut.scene(), last.world, last.members};
        resumed.record(match.inputs[last.world.tick], match.worlds[last.world.tick + 1]);
        resumed.finish(match.worlds[last.world.tick + 1]);
        const Recording second = must(Recording::open(next.bytes));
        CHECK(must(verify(second, second.scene())).ticks == 1);
        CHECK(must(last_state(second)).members == last.members);
    }
}

TEST_CASE("a recording with a gap verifies on both sides of it, and is not whole") {
    LossySink sink;
    RecordedMatch match{sink, flat_scene()};
    match.join(Vec3{});
    match.play(90, circling);
    sink.dropping = true;
    match.join(Vec3{9, 0, 9}, "Joined in the gap");
    match.play(310, circling);
    match.finish();

    const Recording recording = must(Recording::open(sink.kept.bytes));
    CHECK(recording.truncated());
    REQUIRE(recording.gaps().size() == 1);
    CHECK(recording.gaps()[0] == TickRange{90, 300});
    CHECK(must(verify(recording, recording.scene())).ticks == 190);
    Playback playback = must(Playback::as_recorded(recording));
    must(playback.seek(200));
    CHECK(playback.world() == match.worlds[300]);
    CHECK(playback.members().back().name == "Joined in the gap");
}

TEST_CASE("where this build plays differently, a playback still shows what was recorded") {
    Tuning other = default_tuning();
    other.move.run_speed = 6;
    for (const bool keeps_states : {true, false}) {
        MemorySink sink;
        RecordedMatch match{sink, flat_scene(other), flat_scene(), keeps_states};
        match.join(Vec3{});
        match.play(320, circling);
        Playback playback = must(Playback::as_recorded(must(Recording::open(sink.bytes))));
        must(playback.seek(150));
        CHECK(playback.matches() == keeps_states);
        CHECK((playback.world().players == match.worlds[150].players) == keeps_states);
        must(playback.seek(300));
        CHECK(playback.world() == match.worlds[300]);
    }
}

}  // namespace footfall::test
