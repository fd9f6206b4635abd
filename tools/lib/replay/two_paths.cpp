#include "tools/lib/replay/two_paths.hpp"

#include "tools/lib/io/files.hpp"
#include "tools/lib/report/path_plot.hpp"

namespace footfall::replay {
namespace {

Result<> add_paths(report::PathPlot& plot, const Scene& scene, recording::Playback& playback,
                   recording::TickRange ticks, PlayerId only, bool ghost) {
    const auto shift = [&](std::size_t axis) {
        return static_cast<float>(playback.scene().level->origin[axis] - scene.level->origin[axis]);
    };
    // Steps and not seeks, since a seek would bring a replay back to what was recorded.
    Result<> result;
    while (result && !playback.at_end() && playback.world().tick < ticks.end) {
        result = playback.step();
        const World& world = playback.world();
        if (result && world.tick > ticks.first && (playback.matches() || !ghost)) {
            for (const Player& player : world.players) {
                if (only == 0 || player.id == only) {
                    Avatar shown = player;
                    shown.position += Vec3{shift(0), shift(1), shift(2)};
                    plot.add(world.tick - 1, shown, ghost);
                }
            }
        }
    }
    return result;
}

}  // namespace

Result<> plot_two_paths(const std::filesystem::path& file, std::string_view title,
                        const Scene& scene, recording::TickRange ticks,
                        recording::Playback& expected, recording::Playback& actual,
                        std::optional<Parting> parting) {
    const PlayerId player = parting ? parting->player : 0;
    if (parting) {
        const std::uint64_t reach = 3ULL * scene.tick_rate;
        ticks = {std::max(ticks.first + reach, parting->tick) - reach,
                 std::min(ticks.end, parting->tick + reach)};
    }
    report::PathPlot plot;
    if (parting) {
        plot.mark(parting->tick);
    }
    return expected.seek(ticks.first)
        .and_then([&] { return add_paths(plot, scene, expected, ticks, player, true); })
        .and_then([&] { return add_paths(plot, scene, actual, ticks, player, false); })
        .and_then([&] { return io::write_file(file, plot.svg(scene, title)); });
}

}  // namespace footfall::replay
