#include "server/visibility/cell_partition.hpp"

#include <algorithm>

namespace footfall::visibility {
namespace {

/// In cells: how far from a plane an occluder may be, and still lie in it.
constexpr float flatness = widest_crack / 8;
/// The least cosine between the two.
constexpr float least_alignment = 0.999F;
/// An occluder that crosses a plane by more than this is cut, or a thin leaf could pass through it.
constexpr float rounding = 2e-5F;

bool lies_in(const Occluder& occluder, const Plane& plane) {
    return std::fabs(dot(occluder.face.plane.normal, plane.normal)) >= least_alignment &&
           std::ranges::all_of(occluder.part, [&](Vec3 at) {
               return std::fabs(plane.distance_to(at)) <= flatness;
           });
}

/// What a triangle in the same plane leaves uncovered of these polygons.
std::vector<Polygon> without(std::vector<Polygon> openings, const Face& face) {
    std::vector<Polygon> left;
    for (Polygon& opening : openings) {
        const auto is_clear_of = [&](const Plane& edge) {
            return std::ranges::all_of(opening,
                                       [&](Vec3 at) { return edge.distance_to(at) > -flatness; });
        };
        if (std::ranges::any_of(face.edges, is_clear_of)) {
            left.push_back(std::move(opening));
            continue;
        }
        for (const Plane& edge : face.edges) {
            Halves halves = split(std::move(opening), edge, flatness);
            if (!halves.front.empty()) {
                left.push_back(std::move(halves.front));
            }
            opening = std::move(halves.back);
        }
    }
    return left;
}

}  // namespace

class CellPartition::Builder {
public:
    Builder(CellPartition& partition, Vec3 corner) : partition_{partition} {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float low = axis_plane(axis, 0).distance_to(corner);
            bounds_.push_back(axis_plane(axis, low));
            bounds_.push_back(axis_plane(axis, low + 1).flipped());
        }
    }

    /// The first occluder's plane divides the rest. Each leaf is a region of its own as yet.
    Branch grow(std::vector<Occluder> occluders) {
        if (occluders.empty()) {
            joined_to_.push_back(static_cast<std::uint32_t>(joined_to_.size()));
            return ~static_cast<Branch>(joined_to_.back());
        }
        const Plane plane = occluders.front().face.plane;
        std::vector<Polygon> openings{section(plane, centre_of(occluders.front().part))};
        std::vector<Occluder> in_front;
        std::vector<Occluder> behind;
        for (Occluder& occluder : occluders) {
            if (&occluder == occluders.data() || lies_in(occluder, plane)) {
                openings = without(std::move(openings), occluder.face);
                continue;
            }
            Halves halves = split(std::move(occluder.part), plane, rounding);
            if (!halves.front.empty()) {
                in_front.push_back({occluder.face, std::move(halves.front)});
            }
            if (!halves.back.empty()) {
                behind.push_back({occluder.face, std::move(halves.back)});
            }
        }
        const Node node{plane, grow_within(plane, std::move(in_front)),
                        grow_within(plane.flipped(), std::move(behind))};
        for (Polygon& opening : openings) {
            join_through(node, std::move(opening));
        }
        partition_.nodes_.push_back(node);
        return static_cast<Branch>(partition_.nodes_.size() - 1);
    }

    /// Gives the leaves that are joined one number.
    void number_regions() {
        std::vector<std::uint32_t> numbers(joined_to_.size());
        partition_.region_count_ = 0;
        for (std::uint32_t leaf = 0; leaf < numbers.size(); ++leaf) {
            const std::uint32_t first = first_joined(leaf);
            numbers[leaf] = first == leaf ? partition_.region_count_++ : numbers[first];
        }
        for (Node& node : partition_.nodes_) {
            for (Branch* branch : {&node.front, &node.back}) {
                *branch = *branch < 0 ? ~static_cast<Branch>(numbers[~*branch]) : *branch;
            }
        }
    }

private:
    Branch grow_within(const Plane& bound, std::vector<Occluder> occluders) {
        bounds_.push_back(bound);
        const Branch branch = grow(std::move(occluders));
        bounds_.pop_back();
        return branch;
    }

    /// All of a plane that is in the present node. `centre` is on it, and in the cell.
    Polygon section(const Plane& plane, Vec3 centre) const {
        const Vec3 other = std::fabs(plane.normal.y) < 0.5F ? upward(1) : Vec3{1, 0, 0};
        const Vec3 u = normalized(cross(plane.normal, other)) * 2;
        const Vec3 v = cross(plane.normal, u);
        Polygon polygon{centre + u + v, centre + u - v, centre - u - v, centre - u + v};
        for (const Plane& bound : bounds_) {
            polygon = split(std::move(polygon), bound, 0).front;
        }
        return polygon;
    }

    void join_through(const Node& node, Polygon opening) {
        partition_.for_each_piece(
            node.front, std::move(opening), [&](std::uint32_t front, Polygon piece) {
                partition_.for_each_piece(
                    node.back, std::move(piece), [&](std::uint32_t back, const Polygon& both) {
                        const std::uint32_t one = first_joined(front);
                        const std::uint32_t other = first_joined(back);
                        if (one != other && partition_.is_open(both)) {
                            joined_to_[std::max(one, other)] = std::min(one, other);
                        }
                    });
            });
    }

    std::uint32_t first_joined(std::uint32_t leaf) {
        while (joined_to_[leaf] != leaf) {
            leaf = joined_to_[leaf] = joined_to_[joined_to_[leaf]];
        }
        return leaf;
    }

    CellPartition& partition_;
    std::vector<Plane> bounds_;             ///< The present node is in front of each.
    std::vector<std::uint32_t> joined_to_;  ///< For each leaf, an earlier one or itself.
};

CellPartition::CellPartition(Vec3 corner, std::vector<Occluder> occluders) {
    for (const Occluder& occluder : occluders) {
        faces_.push_back(occluder.face);
    }
    Builder builder{*this, corner};
    root_ = builder.grow(std::move(occluders));
    builder.number_regions();
}

bool CellPartition::is_open(const Polygon& piece) const {
    const auto is_clear = [&](Vec3 point) {
        return std::ranges::none_of(
            faces_, [&](const Face& face) { return face.is_within(widest_crack / 2, point); });
    };
    const Vec3 centre = centre_of(piece);
    return is_clear(centre) || std::ranges::any_of(piece, [&](Vec3 corner) {
               return is_clear(lerp(centre, corner, 0.75F));
           });
}

std::uint32_t CellPartition::region_at(Vec3 point) const {
    Branch branch = root_;
    while (branch >= 0) {
        const Node& node = nodes_[branch];
        branch = node.plane.distance_to(point) >= 0 ? node.front : node.back;
    }
    return static_cast<std::uint32_t>(~branch);
}

}  // namespace footfall::visibility
