#include "tools/lib/report/path_plot.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "tools/lib/plot/map.hpp"

namespace footfall::report {
namespace {

using Sample = PathPlot::Sample;

constexpr plot::Rect map_frame{65, 75, 520, 460};
constexpr plot::Rect chart_frame{660, 75, 520, 460};
constexpr double legend_y = 600;
/// Past this, the players' numbers would hide their paths.
constexpr std::size_t max_labelled_paths = 16;

constexpr auto state_colours = std::to_array<std::string_view>(
    {"#6b7280", "#a8a29e", "#16a34a", "#2563eb", "#f59e0b", "#9333ea", "#92400e", "#0f766e",
     "#06b6d4", "#ec4899", "#dc2626", "#111827", "#84cc16", "#f97316"});
constexpr plot::Style ghost_style{.stroke = "#111827", .width = 7, .opacity = 0.22};
constexpr plot::Style mark_style{.stroke = "#dc2626", .width = 1.5, .dashed = true};
constexpr plot::Style grid_style{.stroke = "#e5e7eb"};

plot::Style style_of(State state) {
    return {.stroke = state_colours[static_cast<std::size_t>(state) % state_colours.size()],
            .width = 2.5};
}

/// Heights, in the level file's metres, against seconds.
struct Chart {
    double seconds_per_tick = 0;
    double origin_height = 0;
    double first_second = 0;
    double last_second = 0;
    double lowest = 0;
    double highest = 0;

    double x(double second) const {
        return chart_frame.x +
               chart_frame.width * (second - first_second) / (last_second - first_second);
    }
    double y(double height) const {
        return chart_frame.y + chart_frame.height * (highest - height) / (highest - lowest);
    }
    double second(std::uint64_t tick) const { return static_cast<double>(tick) * seconds_per_tick; }
    plot::Point at(const Sample& sample) const {
        return {x(second(sample.tick)), y(origin_height + sample.position.y)};
    }
};

/// Calls `draw(value, label)` for round values from `low` to `high`.
void for_each_gridline(double low, double high, const auto& draw) {
    const double step = plot::round_step(high - low, 8);
    for (int i = 0; i <= 8; ++i) {
        const double value = (std::ceil(low / step) + i) * step + 0.0;
        if (value <= high) {
            draw(value, fmt::format("{:.10g}", value));
        }
    }
}

void draw_axes(plot::Svg& svg, const Chart& chart) {
    const auto [left, top, width, height] = chart_frame;
    for_each_gridline(chart.first_second, chart.last_second, [&](double second, const auto& label) {
        svg.line({chart.x(second), chart_frame.y},
                 {chart.x(second), chart_frame.y + chart_frame.height}, grid_style);
        svg.text({chart.x(second), chart_frame.y + chart_frame.height + 16}, label,
                 {.size = 11, .anchor = plot::Anchor::middle});
    });
    for_each_gridline(chart.lowest, chart.highest, [&](double metres, const auto& label) {
        svg.line({chart_frame.x, chart.y(metres)},
                 {chart_frame.x + chart_frame.width, chart.y(metres)}, grid_style);
        svg.text({chart_frame.x - 6, chart.y(metres) + 4}, label,
                 {.size = 11, .anchor = plot::Anchor::end});
    });
    svg.rect(chart_frame, {.stroke = "#9ca3af"});
    svg.text({left, top - 10}, "Height in metres");
    svg.text({left + width / 2, top + height + 34}, "Seconds", {.anchor = plot::Anchor::middle});
}

/// A line for each run of one state. A respawn is not joined to the death before it.
void draw_path(plot::Svg& svg, std::span<const Sample> samples, bool ghost, const auto& place) {
    std::vector<plot::Point> run;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        run.push_back(place(samples[i]));
        const State state = samples[i].state;
        const bool is_last = i + 1 == samples.size();
        if (is_last || (samples[i + 1].state != state && (!ghost || state == State::dead))) {
            svg.polyline(run, ghost ? ghost_style : style_of(state));
            run.erase(run.begin(), state == State::dead ? run.end() : run.end() - 1);
        }
    }
}

void draw_label(plot::Svg& svg, plot::Point at, PlayerId player) {
    svg.circle(at, 8, {.fill = "#ffffff", .stroke = plot::ink});
    svg.text({at.x, at.y + 3.5}, std::to_string(player),
             {.size = 10, .anchor = plot::Anchor::middle, .bold = true});
}

void draw_legend(plot::Svg& svg, const PathPlot::Paths& paths, std::optional<std::uint64_t> mark,
                 const Declarations& declared) {
    double x = map_frame.x;
    const auto entry = [&](const plot::Style& style, std::string_view name) {
        svg.line({x, legend_y - 4}, {x + 18, legend_y - 4}, style);
        svg.text({x + 24, legend_y}, name);
        x += 38 + 6.5 * static_cast<double>(name.size());
    };
    std::set<State> states;
    for (const auto& [key, samples] : paths) {
        for (const Sample& sample : samples) {
            states.insert(sample.state);
        }
    }
    for (const State state : states) {
        entry(style_of(state), name_of(state, declared));
    }
    if (!paths.empty() && !paths.begin()->first.first) {
        entry(ghost_style, "recorded");
    }
    if (mark) {
        entry(mark_style, fmt::format("differs from tick {}", *mark));
    }
}

Box region_of(const PathPlot::Paths& paths, const Scene& scene) {
    Box region;
    for (const auto& [key, samples] : paths) {
        for (const Sample& sample : samples) {
            region = including(region, sample.position);
        }
    }
    return paths.empty() ? scene.tree->bounds() : region;
}

Chart chart_for(const PathPlot::Paths& paths, const Box& region, const Scene& scene) {
    std::uint64_t first = paths.empty() ? 0 : paths.begin()->second.front().tick;
    std::uint64_t last = 0;
    for (const auto& [key, samples] : paths) {
        first = std::min(first, samples.front().tick);
        last = std::max(last, samples.back().tick);
    }
    const double margin = std::max(0.25, 0.06 * (region.max.y - region.min.y));
    Chart chart{1.0 / scene.tick_rate, scene.level->origin[1]};
    chart.first_second = chart.second(first);
    chart.last_second = chart.second(std::max(last, first + 1));
    chart.lowest = chart.origin_height + region.min.y - margin;
    chart.highest = chart.origin_height + region.max.y + margin;
    return chart;
}

}  // namespace

void PathPlot::add(std::uint64_t tick, const Avatar& player, bool ghost) {
    std::vector<Sample>& samples = paths_[{!ghost, player.id}];
    if (!samples.empty() && tick - samples.back().tick < stride_) {
        return;
    }
    samples.push_back({tick, player.position, player.state});
    if (++samples_ >= max_plot_samples + paths_.size()) {
        stride_ *= 2;
        samples_ = 0;
        for (auto& [key, path] : paths_) {
            for (std::size_t i = 0; i < path.size(); i += 2) {
                path[i / 2] = path[i];
            }
            path.resize((path.size() + 1) / 2);
            samples_ += path.size();
        }
    }
}

std::string PathPlot::svg(const Scene& scene, std::string_view title) const {
    plot::Svg svg{1210, 625};
    svg.text({map_frame.x, 32}, title, {.size = 16, .bold = true});
    svg.text({map_frame.x, map_frame.y - 10}, "From above");
    const Box region = region_of(paths_, scene);
    const plot::MapView map = plot::draw_map(svg, map_frame, *scene.level, grown(region, 2));
    const Chart chart = chart_for(paths_, region, scene);
    draw_axes(svg, chart);

    for (const auto& [key, samples] : paths_) {
        const auto [solid, player] = key;
        draw_path(svg, samples, !solid, [&](const Sample& at) { return map.at(at.position); });
        draw_path(svg, samples, !solid, [&](const Sample& at) { return chart.at(at); });
        if (solid && paths_.size() <= max_labelled_paths) {
            draw_label(svg, map.at(samples.front().position), player);
            const plot::Point end = chart.at(samples.back());
            draw_label(svg, {end.x + 12, end.y}, player);
        }
        const auto marked =
            std::ranges::lower_bound(samples, marked_tick_.value_or(0), {}, &Sample::tick);
        if (solid && marked_tick_ && marked != samples.end()) {
            svg.circle(map.at(marked->position), 11, mark_style);
        }
    }
    if (marked_tick_) {
        const double x = chart.x(chart.second(*marked_tick_));
        svg.line({x, chart_frame.y}, {x, chart_frame.y + chart_frame.height}, mark_style);
    }
    draw_legend(svg, paths_, marked_tick_, scene.declared());
    return svg.document();
}

}  // namespace footfall::report
