#include "sim/tick/level_match.hpp"

#include <tuple>

namespace footfall {
namespace {

auto definition_of(const Platform& part) {
    return std::tie(part.path, part.speed, part.spin, part.mesh.vertices);
}

auto definition_of(const PropSpec& part) {
    return std::tie(part.position, part.rotation, part.shape, part.size, part.points);
}

auto definition_of(const Volume& part) {
    return std::tie(part.kind, part.mesh.vertices);
}

/// Pairs each part that has no counterpart yet with the first free one that `fits`.
void pair_parts(const auto& from, const auto& to, Counterparts& pairs, const auto& fits) {
    std::vector<bool> taken(to.size());
    for (const std::optional<std::uint32_t>& index : pairs) {
        if (index) {
            taken[*index] = true;
        }
    }
    std::uint32_t first_free = 0;
    for (std::size_t i = 0; i < from.size(); ++i) {
        while (first_free < to.size() && taken[first_free]) {
            ++first_free;
        }
        for (std::uint32_t j = first_free; !pairs[i] && j < to.size(); ++j) {
            if (!taken[j] && fits(from[i], to[j])) {
                pairs[i] = j;
                taken[j] = true;
            }
        }
    }
}

template <class Part>
Counterparts pair_named(const std::vector<Part>& from, const std::vector<Part>& to) {
    const auto namesakes = [](const Part& a, const Part& b) {
        return object_name(a) == object_name(b);
    };
    const auto unnamed = [](const Part& a, const Part& b) {
        return object_name(a).empty() || object_name(b).empty();
    };
    Counterparts pairs(from.size());
    pair_parts(from, to, pairs, [&](const Part& a, const Part& b) {
        return (namesakes(a, b) || unnamed(a, b)) && definition_of(a) == definition_of(b);
    });
    pair_parts(from, to, pairs, namesakes);
    pair_parts(from, to, pairs, unnamed);
    return pairs;
}

/// A ladder has no name, so it is the one that stands in the same place.
Counterparts pair_ladders(const Level& from, const Level& to, const LevelMatch& match) {
    constexpr float same_place = 0.05F;
    Counterparts pairs(from.ladders.size());
    pair_parts(from.ladders, to.ladders, pairs, [&](const Ladder& a, const Ladder& b) {
        const Vec3 foot = a.platform == 0 ? a.foot + match.shift : a.foot;
        return counterpart(a.platform, match, from, to) == b.platform &&
               length(foot - b.foot) < same_place && std::fabs(a.yaw - b.yaw) < 1;
    });
    return pairs;
}

}  // namespace

LevelMatch match_levels(const Level& from, const Level& to) {
    const auto shift = [&](std::size_t axis) {
        return static_cast<float>(from.origin.at(axis) - to.origin.at(axis));
    };
    LevelMatch match{.platforms = pair_named(from.platforms, to.platforms),
                     .props = pair_named(from.props, to.props),
                     .volumes = pair_named(from.volumes, to.volumes),
                     .shift = {shift(0), shift(1), shift(2)}};
    match.ladders = pair_ladders(from, to, match);
    return match;
}

BodyId counterpart(BodyId body, const LevelMatch& match, const Level& from, const Level& to) {
    const std::size_t platforms = from.platforms.size();
    if (body == 0 || body > platforms + from.props.size()) {
        return body;
    }
    if (body <= platforms) {
        const std::optional<std::uint32_t> index = match.platforms[body - 1];
        return index ? *index + 1 : 0;
    }
    const std::optional<std::uint32_t> index = match.props[body - 1 - platforms];
    return index ? static_cast<BodyId>(to.platforms.size()) + *index + 1 : 0;
}

}  // namespace footfall
