#include "sim/playground/playground.hpp"
#include "tests/recording/match.hpp"
#include "tools/bots/behavior/bot.hpp"

namespace footfall::test {
namespace {

void play_crowd(RecordedMatch& match, const Scene& scene, std::uint64_t ticks) {
    std::vector<bots::Bot> bots;
    for (int i = 0; i < 64; ++i) {
        bots.emplace_back(bots::Behavior::mixed, 3);
        match.join({}, "bot-" + std::to_string(i));
    }
    match.play(ticks, [&](const World& world, PlayerId player) {
        Command command = bots[player - 1].think(scene, world, player);
        command.rewind = static_cast<std::uint8_t>(player % 8);
        return command;
    });
    match.finish();
}

}  // namespace

TEST_CASE(
    "every tick of a crowded match, restored into a fresh simulator, has the same next tick") {
    Level level = playground_level();
    for (int i = 0; i < 12; ++i) {
        level.props.push_back({.shape = i % 3 == 0 ? PropShape::sphere : PropShape::box,
                               .position = {6.5F, 0.6F + 1.1F * static_cast<float>(i % 3),
                                            static_cast<float>(i - i % 3) - 4.5F},
                               .mass = 5});
    }
    const Scene scene = must(make_scene(std::move(level), default_tuning()));
    recording::MemorySink sink;
    RecordedMatch match{sink, scene};
    play_crowd(match, scene, 420);

    std::vector<std::uint32_t> words;
    for (std::size_t tick = 0; tick < match.inputs.size(); ++tick) {
        CAPTURE(tick);
        save_world(match.worlds[tick], words);
        World restored = must(load_world(words));
        Simulator{scene}.step(restored, match.inputs[tick]);
        REQUIRE(hash_world(restored) == hash_world(match.worlds[tick + 1]));
        REQUIRE(restored.trails == match.worlds[tick + 1].trails);
    }
}

TEST_CASE("a match of 64 players takes under 1 MB for each player-hour") {
    const Scene scene = must(make_scene(playground_level(), default_tuning()));
    recording::MemorySink sink;
    RecordedMatch match{sink, scene};
    constexpr std::uint64_t seconds = 15;
    play_crowd(match, scene, seconds * 60);
    const auto recording = must(recording::Recording::open(sink.bytes));
    CHECK((recording.file_bytes() - recording.level_bytes()) * 3600 / (64 * seconds) < 1'000'000);
}

}  // namespace footfall::test
