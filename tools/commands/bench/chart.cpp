#include <fmt/format.h>

#include "tools/commands/bench/results.hpp"
#include "tools/commands/bench/server_stages.hpp"
#include "tools/lib/plot/svg.hpp"

namespace footfall::bench {
namespace {

constexpr double chart_width = 760;
constexpr double label_width = 190;
constexpr double longest_bar = chart_width - label_width - 130;
constexpr double bar_height = 12;
constexpr double stage_height = bar_height + 6;
constexpr double heading_height = 58;

constexpr std::string_view bullet_colour = "#9ca3af";
constexpr std::string_view jolt_colour = "#4b5563";
constexpr std::string_view tick_colour = "#2563eb";
constexpr std::string_view mover_colour = "#f59e0b";

void draw_bar(plot::Svg& svg, double y, double share, std::string_view colour,
              const std::string& text) {
    svg.rect({label_width, y, share * longest_bar, bar_height - 1}, {.fill = colour});
    svg.text({label_width + share * longest_bar + 6, y + bar_height - 2}, text, {.size = 11});
}

void draw_label(plot::Svg& svg, double y, std::string_view text) {
    svg.text({label_width - 10, y}, text, {.anchor = plot::Anchor::end});
}

double heat_height(const Heat& heat) {
    return (heat.jolt ? 4 : 3) * bar_height + 14;
}

double draw_heats(plot::Svg& svg, const std::vector<Heat>& heats) {
    svg.text({16, 24}, "Microseconds for one capsule in one tick", {.size = 15, .bold = true});
    double x = label_width;
    for (const auto& [colour, name] : {std::pair{bullet_colour, "Bullet's controller"},
                                       {jolt_colour, "Jolt's controller"},
                                       {tick_colour, "Footfall's whole tick"},
                                       {mover_colour, "Footfall's mover"}}) {
        if (colour == jolt_colour && !heats.front().jolt) {
            continue;
        }
        svg.rect({x, 36, 10, 10}, {.fill = colour});
        svg.text({x + 15, 45}, name);
        x += 142;
    }
    const auto time = [](const Heat& heat) { return heat.bullet.microseconds; };
    const double most = time(std::ranges::max(heats, {}, time));
    double y = heading_height;
    for (const Heat& heat : heats) {
        draw_label(svg, y + 2 * bar_height - 2,
                   fmt::format("{}, {} {}", heat.level, heat.players,
                               heat.crowded ? "crowded" : "spread"));
        const auto draw_beside_bullet = [&](double top, const Lap& lap, std::string_view colour) {
            draw_bar(svg, top, lap.microseconds / most, colour,
                     fmt::format("{:.2f} ({:.0f} times as fast)", lap.microseconds,
                                 time(heat) / lap.microseconds));
        };
        draw_bar(svg, y, time(heat) / most, bullet_colour, fmt::format("{:.1f}", time(heat)));
        if (heat.jolt) {
            draw_beside_bullet(y + bar_height, *heat.jolt, jolt_colour);
        }
        const double ours = y + (heat.jolt ? 2 : 1) * bar_height;
        draw_beside_bullet(ours, heat.tick, tick_colour);
        draw_beside_bullet(ours + bar_height, heat.mover, mover_colour);
        y += heat_height(heat);
    }
    return y;
}

void draw_stages(plot::Svg& svg, double y, const std::vector<StageCost>& stages) {
    svg.text({16, y + 24},
             fmt::format("Microseconds for one of {} players in a server's tick", stage_players),
             {.size = 15, .bold = true});
    y += 40;
    const double most = std::ranges::max(stages, {}, &StageCost::microseconds).microseconds;
    for (const StageCost& stage : stages) {
        draw_label(svg, y + bar_height - 2, stage.name);
        draw_bar(svg, y, stage.microseconds / most, tick_colour,
                 fmt::format("{:.2f}", stage.microseconds));
        y += stage_height;
    }
}

}  // namespace

std::string chart_of(const Results& results) {
    const double each_heat = results.heats.empty() ? 0 : heat_height(results.heats.front());
    plot::Svg svg{chart_width, 2 * heading_height +
                                   each_heat * static_cast<double>(results.heats.size()) +
                                   stage_height * static_cast<double>(results.stages.size())};
    const double y = results.heats.empty() ? 0 : draw_heats(svg, results.heats);
    if (!results.stages.empty()) {
        draw_stages(svg, y, results.stages);
    }
    return svg.document();
}

}  // namespace footfall::bench
