#pragma once

// A surface is a name that a level gives to some of its triangles, such as "ice". A tuning may have
// a table for the name, whose keys are called "surface.ice.response" and so on.

#include <optional>
#include <string>

#include "sim/state/tuning.hpp"

namespace footfall {

/// In a level, and in a tuning.
inline constexpr std::size_t max_surfaces = 255;
inline constexpr std::size_t max_surface_name_bytes = 64;

inline constexpr std::string_view surface_key_prefix = "surface.";

/// A name is a bare key of TOML: letters, digits, `_` and `-`.
Result<> check_surface_name(std::string_view name);

struct SurfaceKey {
    std::string_view name;
    Real SurfaceTuning::* member;
    float min;
    float max;
    std::string_view meaning;
};

inline constexpr auto surface_keys = std::to_array<SurfaceKey>({
    {"response", &SurfaceTuning::response, 0.001F, 100,
     "Scales `move.response`. Well below 1, the surface is slippery."},
    {"speed", &SurfaceTuning::speed, 0.01F, 10,
     "Scales the speeds of walking, running, crouching and sliding."},
});

/// Null if the tuning has no table for the name.
const SurfaceTuning* find_surface(const Tuning& tuning, std::string_view name);

/// Sets a key such as "surface.ice.response", and adds the surface's table if it is new.
Result<> set_surface_value(Tuning& tuning, std::string_view key, double value);

/// 1 for a surface that the tuning has no table for, and nothing if the key is no surface's.
std::optional<float> surface_value(const Tuning& tuning, std::string_view key);

/// The full name of each key of each of the tuning's surfaces.
std::vector<std::string> surface_key_names(const Tuning& tuning);

/// Refuses what `set_surface_value` could not have made.
Result<> check_surfaces(const Tuning& tuning);

}  // namespace footfall
