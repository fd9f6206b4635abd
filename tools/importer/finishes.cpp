#include "tools/importer/finishes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/state/surfaces.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer {

std::string_view surface_in_name(std::string_view name) {
    constexpr std::string_view mark = "-surface-";
    const std::string lower = io::lower_case(name);
    const std::size_t at = lower.rfind(mark);
    if (at == std::string::npos) {
        return {};
    }
    // An editor may add ".001", or "_Cube".
    const std::size_t first = at + mark.size();
    return name.substr(
        first, lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", first) - first);
}

SurfaceId add_surface(Model& model, std::string_view surface, std::string_view object) {
    const auto known = std::ranges::find(model.surfaces, surface);
    const auto index = static_cast<std::size_t>(known - model.surfaces.begin());
    if (known == model.surfaces.end()) {
        const Result<> checked =
            index < max_surfaces
                ? check_surface_name(surface)
                : fail(fmt::format("a level has at most {} surfaces", max_surfaces));
        if (!checked) {
            model.warnings.push_back(fmt::format("the surface of {} is left out: {}",
                                                 io::in_quotes(object), checked.error().message));
            return 0;
        }
        model.surfaces.emplace_back(surface);
    }
    return static_cast<SurfaceId>(index + 1);
}

bool names_a_ladder(std::string_view name) {
    constexpr std::string_view prefix = "ladder";
    return io::lower_case(name.substr(0, prefix.size())) == prefix;
}

std::size_t add_ladder(Model& model, std::string_view name) {
    if (model.ladders.size() == max_ladders) {
        return 0;  // The level has no room for its faces either, and cooking says so.
    }
    model.ladders.emplace_back(name.substr(0, max_name_bytes));
    return model.ladders.size();
}

void finish_triangles(Surface& surface, std::size_t first, const Finish& finish) {
    if (finish == Finish{}) {
        return;
    }
    std::vector<Patch>& patches = surface.patches;
    if (patches.empty() || patches.back().end != first || patches.back().finish != finish) {
        patches.push_back({first, first, finish});
    }
    patches.back().end = surface.triangles.size();
}

void drop_finishes(Model& model) {
    model.surfaces.clear();
    model.ladders.clear();
    model.solid.patches.clear();
    for (Marker& marker : model.markers) {
        marker.surface.patches.clear();
    }
}

}  // namespace footfall::importer
