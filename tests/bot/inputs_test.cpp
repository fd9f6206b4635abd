#include "tools/bots/inputs.hpp"

#include <set>

#include "tests/network/test_network.hpp"
#include "tests/recording/match.hpp"

namespace footfall::test {
namespace {

/// It tells whose it is and from which tick, and jumps in every fifth.
Command signed_command(const World& world, PlayerId player) {
    return {.yaw = static_cast<std::int16_t>(world.tick),
            .pitch = static_cast<std::int16_t>(player),
            .pressed = world.tick % 5 == 0 ? bit(Button::jump) : 0};
}

bots::RecordedInputs inputs_of(const Scene& scene,
                               const std::function<void(RecordedMatch&)>& play) {
    recording::MemorySink sink;
    RecordedMatch match{sink, scene};
    play(match);
    match.finish();
    bots::RecordedInputs inputs;
    must(bots::add_tracks(must(recording::Recording::open(sink.bytes)), inputs));
    return inputs;
}

bots::RecordedInputs two_seconds_alone() {
    return inputs_of(flat_scene(), [](RecordedMatch& match) {
        match.join();
        match.play(120, signed_command);
    });
}

TEST_CASE("each player who stayed for a second has a track of its own commands") {
    const bots::RecordedInputs inputs = inputs_of(flat_scene(), [](RecordedMatch& match) {
        match.join();
        match.join();
        match.play(30, signed_command);
        match.leave(1);
        match.join();
        match.play(70, signed_command);
        match.leave(2);
        match.play(20, signed_command);
    });
    REQUIRE(inputs.tracks.size() == 2);
    for (const auto& [index, player, first, end] : {std::array{0, 2, 0, 100}, {1, 3, 30, 120}}) {
        const std::vector<Command>& commands = inputs.tracks[index].commands;
        REQUIRE(std::ssize(commands) == end - first);
        for (int tick = first; tick < end; ++tick) {
            CHECK(std::pair<int, int>{commands[tick - first].pitch, commands[tick - first].yaw} ==
                  std::pair{player, tick});
        }
    }
}

TEST_CASE("a track takes as long at any tick rate, presses each button once, and starts again") {
    const bots::RecordedInputs inputs = two_seconds_alone();
    for (const std::uint32_t rate : {20U, 45U, 60U, 120U}) {
        CAPTURE(rate);
        const Scene scene = flat_scene(default_tuning(), rate);
        bots::TrackPlayer player{inputs.tracks, 0};
        int jumps = 0;
        for (std::uint32_t tick = 1; tick <= 4 * rate; ++tick) {
            const Command command = player.next(scene);
            jumps += command.presses(Button::jump) ? 1 : 0;
            if (tick % rate == 0) {
                CHECK(command.yaw == (tick / rate % 2 == 1 ? 59 : 119));
            }
        }
        CHECK(jumps == 240 / 5);
    }
}

TEST_CASE("bots that share a track start at different places in it") {
    const bots::RecordedInputs inputs = two_seconds_alone();
    const Scene scene = flat_scene();
    std::set<int> starts;
    for (std::uint64_t number = 0; number < 40; ++number) {
        starts.insert(bots::TrackPlayer{inputs.tracks, number}.next(scene).yaw);
    }
    CHECK(starts.size() == 40);
}

TEST_CASE("a script's recorded buttons are matched by name") {
    constexpr std::uint32_t first = 1U << first_script_button;
    const bots::RecordedInputs inputs =
        inputs_of(scripted(R"(button "dash" button "wave")"), [](RecordedMatch& match) {
            match.join();
            match.play(60, [](const World&, PlayerId) {
                return Command{.pressed = first, .held = 2 * first | bit(Button::run)};
            });
        });
    bots::TrackPlayer player{inputs.tracks, 0};
    CHECK(player.next(scripted(R"(button "bow" button "nod" button "dash")")) ==
          Command{.pressed = 4 * first, .held = bit(Button::run)});
}

}  // namespace
}  // namespace footfall::test
