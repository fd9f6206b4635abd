#include "tools/importer/model.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "tools/importer/conventions.hpp"
#include "tools/importer/refusal.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer {
namespace {

bool word_ends_at(std::string_view lower_case, std::size_t at) {
    return at == lower_case.size() || lower_case[at] < 'a' || lower_case[at] > 'z';
}

}  // namespace

std::vector<std::uint32_t> renumber(std::vector<Corners>& triangles) {
    std::vector<std::uint32_t> used;
    used.reserve(3 * triangles.size());
    for (const Corners& corners : triangles) {
        used.insert(used.end(), corners.begin(), corners.end());
    }
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    if (!used.empty() && used.back() + std::size_t{1} != used.size()) {
        for (Corners& corners : triangles) {
            for (std::uint32_t& corner : corners) {
                corner = static_cast<std::uint32_t>(std::ranges::lower_bound(used, corner) -
                                                    used.begin());
            }
        }
    }
    return used;
}

void append(Surface& to, const Surface& from, const Frame& frame) {
    const auto first = static_cast<std::uint32_t>(to.vertices.size());
    for (const Place vertex : from.vertices) {
        to.vertices.push_back(frame(vertex));
    }
    const bool mirrored = frame.mirrors();
    for (const auto& [a, b, c] : from.triangles) {
        to.triangles.push_back({first + a, first + (mirrored ? c : b), first + (mirrored ? b : c)});
    }
}

Role role_of(std::string_view name) {
    const std::string lower = io::lower_case(name);
    for (const auto& [prefix, role] :
         {std::pair{"spawn", Role::spawn}, {"trigger", Role::trigger}, {"kill", Role::kill}}) {
        if (lower.starts_with(prefix)) {
            return role;
        }
    }
    if (has_suffix(lower, reasons::no_collision)) {
        return Role::not_solid;
    }
    // A propeller is no prop, and nor is a group called Props; PropCrate is one.
    if (lower.starts_with("prop") &&
        (word_ends_at(lower, 4) || (name[3] == 'p' && name[4] < 'a'))) {
        return Role::prop;
    }
    if (lower.starts_with("platform")) {
        return Role::platform;
    }
    return lower.starts_with("waypoint") ? Role::waypoint : Role::solid;
}

bool has_suffix(std::string_view lower_case, std::string_view suffix) {
    const std::size_t at = lower_case.rfind(suffix);
    return at != std::string_view::npos && word_ends_at(lower_case, at + suffix.size());
}

bool is_plain_solid(std::string_view name, Rules rules) {
    return follows_engines(rules) && has_suffix(io::lower_case(name), "-solid");
}

std::string_view accidental_prefix(std::string_view name) {
    constexpr auto endings =
        std::to_array<std::string_view>({"", "s", "area", "box", "floor", "plane", "point",
                                         "points", "pos", "volume", "z", "zone"});
    const std::string lower = io::lower_case(name);
    for (const std::string_view prefix : {"spawn", "trigger", "kill"}) {
        if (!lower.starts_with(prefix) || lower.size() == prefix.size()) {
            continue;
        }
        // In "TriggerGoal" a new word begins, and in "KILLER" none does.
        const bool begins_a_word = name[prefix.size() - 1] >= 'a' && name[prefix.size()] < 'a';
        const auto is_meant = [&](std::string_view ending) {
            return std::string_view{lower}.substr(prefix.size()).starts_with(ending) &&
                   word_ends_at(lower, prefix.size() + ending.size());
        };
        return begins_a_word || std::ranges::any_of(endings, is_meant) ? "" : prefix;
    }
    return {};
}

bool comes_before(const std::string& first, const std::string& second) {
    return strverscmp(first.c_str(), second.c_str()) < 0;
}

void name_solid(Model& model, std::string_view name) {
    std::vector<SolidObject>& objects = model.solid_objects;
    const auto end = static_cast<std::uint32_t>(model.solid.triangles.size());
    name = name.substr(0, max_name_bytes);
    if (end == (objects.empty() ? 0 : objects.back().end) || objects.size() == max_solid_objects) {
        return;
    }
    if (objects.empty() || objects.back().name != name) {
        objects.push_back({std::string{name}});
    }
    objects.back().end = end;
}

std::size_t add_marker(Model& model, Marker marker) {
    if (model.markers.size() == max_markers) {
        refuse("more than {} objects have the names of markers", io::with_commas(max_markers));
    }
    model.markers.push_back(std::move(marker));
    return model.markers.size() - 1;
}

Marker* add_empty(Model& model, std::string_view name, const Frame& frame) {
    if (++model.empties > max_empties || model.markers.size() == max_markers) {
        return nullptr;
    }
    return &model.markers.emplace_back(
        Marker{.name = std::string{name.substr(0, max_name_bytes + 1)},
               .role = Role::empty,
               .frame = frame});
}

void check_triangle_count(std::uint64_t triangles) {
    if (triangles > max_level_triangles) {
        refuse(
            "it has {} triangles, and the limit is {} (5 million); export a simpler mesh for "
            "collision",
            io::with_commas(triangles), io::with_commas(max_level_triangles));
    }
}

}  // namespace footfall::importer
