#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace footfall::plot {

/// In pixels, with y down.
struct Point {
    double x = 0;
    double y = 0;
};

struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
};

/// Colours are CSS colours.
struct Style {
    std::string_view fill = "none";
    std::string_view stroke = "none";
    double width = 1;  ///< Of the stroke.
    double opacity = 1;
    bool dashed = false;
};

enum class Anchor : std::uint8_t { start, middle, end };

inline constexpr std::string_view ink = "#1f2937";

struct Font {
    double size = 12;
    std::string_view colour = ink;
    Anchor anchor = Anchor::start;
    bool bold = false;
};

/// A picture on white, drawn in the order of the calls.
class Svg {
public:
    Svg(double width, double height);

    void rect(const Rect& rect, const Style& style);
    void circle(Point centre, double radius, const Style& style);
    void line(Point from, Point to, const Style& style);
    void polyline(std::span<const Point> points, const Style& style);
    void polygon(std::span<const Point> points, const Style& style);
    /// `data` is in SVG's path syntax.
    void path(std::string_view data, const Style& style);
    /// `at` is on the baseline. Any bytes may be given: they stay text.
    void text(Point at, std::string_view text, const Font& font = {});

    /// Until `end_clip`, nothing is drawn outside the rectangle.
    void begin_clip(const Rect& rect);
    void end_clip();

    std::string document() const;

private:
    std::string body_;
    int clips_ = 0;
};

/// The least of 1, 2, 5, 10, 20 ... (or 0.5, 0.2 ...) that cuts `span` into at most `count` parts.
double round_step(double span, int count);

}  // namespace footfall::plot
