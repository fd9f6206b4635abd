#include "tools/lib/plot/relief.hpp"

#include <tuple>

#include <fmt/format.h>

#include "tools/importer/raster.hpp"

namespace footfall::plot {
namespace {

using importer::Place;

/// A real level paints each pixel a few times; this is about a thousand times.
constexpr std::uint64_t max_painted_pixels = 1'000'000'000;
constexpr int shades = 24;
constexpr int outline_shade = shades;
constexpr float least_step = 0.1F;
constexpr int no_shade = -1;
constexpr float no_height = -HUGE_VALF;

struct Pixel {
    float floor = no_height;      ///< The highest surface that faces up.
    float underside = no_height;  ///< A ceiling, or a floor that is wound the other way.
    float wall = no_height;       ///< The top of the highest wall.

    float height() const { return floor == no_height ? underside : floor; }
};

class Relief {
public:
    Relief(const Rect& frame, float cut)
        : columns_{static_cast<int>(frame.width)},
          rows_{static_cast<int>(frame.height)},
          cut_{cut},
          pixels_(static_cast<std::size_t>(columns_) * rows_) {}

    bool has_room() const { return painted_ < max_painted_pixels; }

    /// The corners' x and z are in pixels.
    void add(const std::array<Place, 3>& corners, Vec3 normal) {
        if (std::abs(normal.y) < 0.05F) {
            if (std::min({corners[0].y, corners[1].y, corners[2].y}) <= cut_) {
                add_wall(corners[0], corners[1]);
                add_wall(corners[1], corners[2]);
                add_wall(corners[2], corners[0]);
            }
            return;
        }
        importer::for_each_grid_point(
            corners, columns_, rows_, [&](int column, int row, float height) {
                float& kept = normal.y > 0 ? at(column, row).floor : at(column, row).underside;
                kept = height <= cut_ ? std::max(kept, height) : kept;
                ++painted_;
            });
    }

    /// For each shade, a path of strokes that are one pixel high.
    std::array<std::string, shades + 1> strokes(Point corner) {
        find_range();
        std::array<std::string, shades + 1> paths;
        for (int row = 0; row < rows_; ++row) {
            for (int column = 0, end = 0; column < columns_; column = end) {
                const int shade = shade_at(column, row);
                do {
                    ++end;
                } while (end < columns_ && shade_at(end, row) == shade);
                if (shade != no_shade) {
                    paths[shade] += fmt::format("M{:g} {:g}h{}", corner.x + column,
                                                corner.y + row + 0.5, end - column);
                }
            }
        }
        return paths;
    }

private:
    Pixel& at(int column, int row) {
        return pixels_[static_cast<std::size_t>(row) * columns_ + column];
    }

    void add_wall(Place from, Place to) {
        const Place way = to - from;
        double enter = 0;
        double leave = 1;
        for (const auto& [start, change, count] :
             {std::tuple{from.x, way.x, columns_}, {from.z, way.z, rows_}}) {
            const double step = change == 0 ? 1e-9 : change;
            const auto [low, high] = std::minmax({-start / step, (count - 1 - start) / step});
            enter = std::max(enter, low);
            leave = std::min(leave, high);
        }
        const double pixel = 1 / std::max({std::abs(way.x), std::abs(way.z), 1.0});
        for (int step = 0; enter + step * pixel <= leave; ++step) {
            const Place point = from + way * (enter + step * pixel);
            float& top = at(std::clamp(static_cast<int>(point.x), 0, columns_ - 1),
                            std::clamp(static_cast<int>(point.z), 0, rows_ - 1))
                             .wall;
            top = std::max(top, static_cast<float>(point.y));
            ++painted_;
        }
    }

    void find_range() {
        for (const Pixel& pixel : pixels_) {
            if (pixel.height() != no_height) {
                lowest_ = std::min(lowest_, pixel.height());
                highest_ = std::max(highest_, pixel.height());
            }
        }
    }

    /// Whether the height jumps on the way to the next pixel, by more than the slope beside it.
    bool steps_toward(int column, int row, int across, int down) {
        const auto height = [&](int away) {
            return at(std::clamp(column + away * across, 0, columns_ - 1),
                      std::clamp(row + away * down, 0, rows_ - 1))
                .height();
        };
        const auto change = [&](int from) {
            return height(from) == height(from + 1) ? 0 : std::abs(height(from + 1) - height(from));
        };
        return change(0) > least_step + 2 * std::min(change(-1), change(1));
    }

    int shade_at(int column, int row) {
        const float height = at(column, row).height();
        if (at(column, row).wall > height + 2 * least_step || steps_toward(column, row, 1, 0) ||
            steps_toward(column, row, 0, 1)) {
            return outline_shade;
        }
        if (height == no_height) {
            return no_shade;
        }
        const float fraction = (height - lowest_) / std::max(highest_ - lowest_, 2.0F);
        return static_cast<int>(std::lround(std::sqrt(fraction) * (shades - 1)));
    }

    int columns_;
    int rows_;
    float cut_;
    std::uint64_t painted_ = 0;
    float lowest_ = HUGE_VALF;
    float highest_ = no_height;
    std::vector<Pixel> pixels_;
};

/// From slate blue, through green, to sand. All are pale, so that lines drawn on them stand out.
std::string colour_of(int shade) {
    if (shade == outline_shade) {
        return "#475569";
    }
    constexpr std::array<Vec3, 3> ramp{{{196, 210, 228}, {200, 228, 200}, {252, 236, 190}}};
    const float along = 2 * static_cast<float>(shade) / (shades - 1);
    const Vec3 colour =
        along < 1 ? lerp(ramp[0], ramp[1], along) : lerp(ramp[1], ramp[2], along - 1);
    return fmt::format("rgb({:.0f},{:.0f},{:.0f})", colour.x, colour.y, colour.z);
}

}  // namespace

void draw_relief(Svg& svg, const Rect& frame, const MapView& view, const Mesh& mesh, float cut) {
    Relief relief{frame, cut};
    const auto in_pixels = [&](Vec3 vertex) {
        const Point point = view.at(vertex);
        return Place{point.x - frame.x - 0.5, vertex.y, point.y - frame.y - 0.5};
    };
    for (const auto& corners : mesh.triangles) {
        if (!relief.has_room()) {
            break;
        }
        const Vec3 a = mesh.vertices[corners[0]];
        const Vec3 b = mesh.vertices[corners[1]];
        const Vec3 c = mesh.vertices[corners[2]];
        relief.add({in_pixels(a), in_pixels(b), in_pixels(c)}, normalized(cross(b - a, c - a)));
    }
    const auto paths = relief.strokes({frame.x, frame.y});
    for (int shade = 0; shade <= outline_shade; ++shade) {
        // Strokes overlap, or seams would show between them when the picture is scaled.
        svg.path(paths[shade], {.stroke = colour_of(shade), .width = shade < shades ? 2.0 : 1.2});
    }
}

}  // namespace footfall::plot
