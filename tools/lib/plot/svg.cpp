#include "tools/lib/plot/svg.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "tools/lib/io/text.hpp"

namespace footfall::plot {
namespace {

std::string attributes_of(const Style& style) {
    std::string text = fmt::format(R"(fill="{}")", io::xml_escaped(style.fill));
    if (style.stroke != "none") {
        text += fmt::format(R"( stroke="{}" stroke-width="{:g}")", io::xml_escaped(style.stroke),
                            style.width);
    }
    if (style.opacity < 1) {
        text += fmt::format(R"( opacity="{:g}")", style.opacity);
    }
    if (style.dashed) {
        text += R"( stroke-dasharray="5 4")";
    }
    return text;
}

std::string attributes_of(const Rect& rect) {
    return fmt::format(R"(x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}")", rect.x, rect.y,
                       rect.width, rect.height);
}

std::string path_through(std::span<const Point> points) {
    std::string data;
    for (const Point point : points) {
        data += fmt::format("{}{:.1f} {:.1f}", data.empty() ? 'M' : ' ', point.x, point.y);
    }
    return data;
}

}  // namespace

Svg::Svg(double width, double height)
    : body_{fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:g}" height="{1:g}" )"
                        R"(viewBox="0 0 {0:g} {1:g}" font-family="sans-serif" )"
                        "stroke-linejoin=\"round\">\n",
                        width, height)} {
    rect({0, 0, width, height}, {.fill = "white"});
}

void Svg::rect(const Rect& rect, const Style& style) {
    body_ += fmt::format("<rect {} {}/>\n", attributes_of(rect), attributes_of(style));
}

void Svg::circle(Point centre, double radius, const Style& style) {
    body_ += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\" {}/>\n", centre.x,
                         centre.y, radius, attributes_of(style));
}

void Svg::line(Point from, Point to, const Style& style) {
    polyline(std::array{from, to}, style);
}

void Svg::polyline(std::span<const Point> points, const Style& style) {
    path(path_through(points), style);
}

void Svg::polygon(std::span<const Point> points, const Style& style) {
    path(points.empty() ? "" : path_through(points) + 'z', style);
}

void Svg::path(std::string_view data, const Style& style) {
    if (!data.empty()) {
        body_ += fmt::format("<path d=\"{}\" {}/>\n", io::xml_escaped(data), attributes_of(style));
    }
}

void Svg::text(Point at, std::string_view text, const Font& font) {
    constexpr std::array anchors{"start", "middle", "end"};
    body_ += fmt::format(
        "<text x=\"{:.1f}\" y=\"{:.1f}\" font-size=\"{:g}\" fill=\"{}\" text-anchor=\"{}\"{}>{}"
        "</text>\n",
        at.x, at.y, font.size, io::xml_escaped(font.colour),
        anchors[static_cast<std::size_t>(font.anchor)], font.bold ? R"( font-weight="bold")" : "",
        io::xml_escaped(text));
}

void Svg::begin_clip(const Rect& rect) {
    body_ += fmt::format(
        "<clipPath id=\"clip{0}\"><rect {1}/></clipPath>\n<g clip-path=\"url(#clip{0})\">\n",
        ++clips_, attributes_of(rect));
}

void Svg::end_clip() {
    body_ += "</g>\n";
}

std::string Svg::document() const {
    return body_ + "</svg>\n";
}

double round_step(double span, int count) {
    const double least = std::max(span, 1e-9) / count;
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least) {
            return factor * power;
        }
    }
    return 10 * power;
}

}  // namespace footfall::plot
