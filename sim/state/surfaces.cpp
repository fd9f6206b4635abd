#include "sim/state/surfaces.hpp"

#include <algorithm>

namespace footfall {
namespace {

struct SurfaceKeyParts {
    std::string_view surface;
    const SurfaceKey* key = nullptr;
};

std::optional<SurfaceKeyParts> split_surface_key(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    if (!name.starts_with(surface_key_prefix) || dot < surface_key_prefix.size()) {
        return std::nullopt;
    }
    for (const SurfaceKey& key : surface_keys) {
        if (key.name == name.substr(dot + 1)) {
            return SurfaceKeyParts{name.substr(0, dot).substr(surface_key_prefix.size()), &key};
        }
    }
    return std::nullopt;
}

}  // namespace

Result<> check_surface_name(std::string_view name) {
    const auto is_plain = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || letter == '_' || letter == '-';
    };
    if (name.empty() || name.size() > max_surface_name_bytes ||
        !std::ranges::all_of(name, is_plain)) {
        return fail("a surface's name must be from 1 to " + std::to_string(max_surface_name_bytes) +
                    " letters, digits, `_` and `-`");
    }
    return {};
}

const SurfaceTuning* find_surface(const Tuning& tuning, std::string_view name) {
    const auto found =
        std::ranges::lower_bound(tuning.surfaces, name, std::less{}, &SurfaceTuning::name);
    return found != tuning.surfaces.end() && found->name == name ? &*found : nullptr;
}

Result<> set_surface_value(Tuning& tuning, std::string_view key, double value) {
    const std::optional<SurfaceKeyParts> parts = split_surface_key(key);
    if (!parts) {
        return fail("a surface's keys are surface.NAME.response and surface.NAME.speed");
    }
    Result<> checked = check_surface_name(parts->surface).and_then([&] {
        return check_range({.name = key, .min = parts->key->min, .max = parts->key->max}, value);
    });
    if (!checked) {
        return checked;
    }
    std::vector<SurfaceTuning>& all = tuning.surfaces;
    auto place = std::ranges::lower_bound(all, parts->surface, std::less{}, &SurfaceTuning::name);
    if (place == all.end() || place->name != parts->surface) {
        if (all.size() >= max_surfaces) {
            return fail("a tuning has at most " + std::to_string(max_surfaces) + " surfaces");
        }
        place = all.insert(place, {std::string{parts->surface}});
    }
    (*place).*parts->key->member = static_cast<float>(value);
    return {};
}

std::optional<float> surface_value(const Tuning& tuning, std::string_view key) {
    const std::optional<SurfaceKeyParts> parts = split_surface_key(key);
    if (!parts) {
        return std::nullopt;
    }
    const SurfaceTuning* surface = find_surface(tuning, parts->surface);
    return surface != nullptr ? surface->*parts->key->member : 1;
}

std::vector<std::string> surface_key_names(const Tuning& tuning) {
    std::vector<std::string> names;
    for (const SurfaceTuning& surface : tuning.surfaces) {
        for (const SurfaceKey& key : surface_keys) {
            names.push_back(std::string{surface_key_prefix} + surface.name + "." +
                            std::string{key.name});
        }
    }
    return names;
}

Result<> check_surfaces(const Tuning& tuning) {
    if (std::ranges::adjacent_find(tuning.surfaces, std::greater_equal{}, &SurfaceTuning::name) !=
        tuning.surfaces.end()) {
        return fail("the tuning's surfaces are not in the order of their names");
    }
    Tuning rebuilt{};
    for (const std::string& key : surface_key_names(tuning)) {
        if (Result<> set = set_surface_value(rebuilt, key, surface_value(tuning, key).value_or(1));
            !set) {
            return set;
        }
    }
    return {};
}

}  // namespace footfall
