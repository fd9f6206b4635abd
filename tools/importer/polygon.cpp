#include "tools/importer/polygon.hpp"

#include "tools/importer/refusal.hpp"

namespace footfall::importer {
namespace {

/// Twice the area of a triangle, positive if it goes anticlockwise.
double turn(const auto& a, const auto& b, const auto& c) {
    return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
}

bool same_spot(const auto& a, const auto& b) {
    return a.u == b.u && a.v == b.v;
}

}  // namespace

void FaceSplitter::flatten(std::span<const std::uint32_t> face, std::span<const Place> vertices) {
    const std::size_t count = face.size();
    const auto at = [&](std::size_t i) { return vertices[face[i]] - vertices[face[0]]; };
    Place normal;
    for (std::size_t i = 2; i < count; ++i) {
        normal = normal + cross(at(i - 1), at(i));
    }
    // Dropping the normal's largest axis keeps coordinates exact, and so straight edges straight.
    const Place size{std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)};
    const auto [u, v, w] = size.x > size.y && size.x > size.z
                               ? std::array{&Place::y, &Place::z, &Place::x}
                           : size.y >= size.z ? std::array{&Place::z, &Place::x, &Place::y}
                                              : std::array{&Place::x, &Place::y, &Place::z};
    const double side = normal.*w < 0 ? -1 : 1;
    ring_.clear();
    for (std::size_t i = 0; i < count; ++i) {
        ring_.push_back({at(i).*u * side, at(i).*v, (i + count - 1) % count, (i + 1) % count});
    }
    dents_.clear();
    for (std::size_t i = 0; i < count; ++i) {
        if (turn_at(i) <= 0) {
            dents_.push_back(i);
        }
    }
}

double FaceSplitter::turn_at(std::size_t corner) const {
    return turn(ring_[ring_[corner].previous], ring_[corner], ring_[ring_[corner].next]);
}

bool FaceSplitter::is_ear(std::size_t corner) {
    const Corner& b = ring_[corner];
    const Corner& a = ring_[b.previous];
    const Corner& c = ring_[b.next];
    const double area = turn(a, b, c);
    if (area <= 0) {
        // A repeated corner, or a spike of no width, can go without changing the shape.
        return area == 0 && (a.u - b.u) * (c.u - b.u) + (a.v - b.v) * (c.v - b.v) >= 0;
    }
    work_ += dents_.size();
    return std::ranges::none_of(dents_, [&](std::size_t dent) {
        const Corner& p = ring_[dent];
        return !p.clipped && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 &&
               !same_spot(p, a) && !same_spot(p, b) && !same_spot(p, c) && turn_at(dent) <= 0;
    });
}

bool FaceSplitter::split(std::span<const std::uint32_t> face, std::span<const Place> vertices,
                         std::vector<Corners>& triangles) {
    flatten(face, vertices);
    double inside = 0;
    double outside = 0;
    std::size_t corner = 1;
    for (std::size_t left = face.size(); left > 2; --left) {
        for (std::size_t tried = 0; left > 3 && tried < left && !is_ear(corner); ++tried) {
            corner = ring_[corner].next;
            ++work_;
        }
        if (work_ > max_splitting_work) {
            refuse("its concave faces are too intricate to split; export it triangulated");
        }
        const double area = turn_at(corner);
        (area > 0 ? inside : outside) += std::abs(area);
        Corner& ear = ring_[corner];
        triangles.push_back({face[ear.previous], face[corner], face[ear.next]});
        ear.clipped = true;
        ring_[ear.previous].next = ear.next;
        ring_[ear.next].previous = ear.previous;
        corner = ear.next;
    }
    return outside <= 1e-4 * inside;
}

}  // namespace footfall::importer
