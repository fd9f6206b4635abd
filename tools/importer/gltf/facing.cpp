#include "tools/importer/gltf/facing.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "tools/importer/refusal.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer::gltf {
namespace {

struct Engine {
    std::string_view name;
    Frame turn;  ///< Takes -Z to where the engine's forward is in the glTF that it exports.
    std::string_view otherwise;  ///< How a spawn point faces without the turn.
};

constexpr auto engines = std::to_array<Engine>({
    {"blender"},
    {"godot"},
    {"unity", {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}, "backward"},
    {"unreal", {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}}, "sideways"},
});

bool is_named_in(const Model& model, const Engine& engine) {
    const std::string wanted = fmt::format("engine_{}", engine.name);
    return std::ranges::any_of(model.markers, [&](const Marker& marker) {
        const std::string name = marker.role == Role::empty ? io::lower_case(marker.name) : "";
        return name.starts_with(wanted) && has_suffix(name, wanted);
    });
}

/// Null if it names none.
const Engine* engine_of(const Model& model) {
    const Engine* named = nullptr;
    for (const Engine& engine : engines) {
        if (!is_named_in(model, engine)) {
            continue;
        }
        if (named != nullptr) {
            refuse("it has both engine_{} and engine_{}; keep one", named->name, engine.name);
        }
        named = &engine;
    }
    return named;
}

void warn_of_another_forward(Model& model, std::string_view generator) {
    for (const Engine& engine : engines) {
        if (!engine.otherwise.empty() &&
            io::lower_case(generator).find(engine.name) != std::string::npos) {
            model.warnings.push_back(fmt::format(
                "it is from {}, so its spawn points may face {}; add an empty named engine_{}",
                io::in_quotes(generator), engine.otherwise, engine.name));
        }
    }
}

}  // namespace

void face_as_in_engine(Model& model, std::string_view generator) {
    if (const Engine* engine = engine_of(model)) {
        for (Marker& marker : model.markers) {
            if (marker.frame && marker.role != Role::platform && marker.role != Role::prop) {
                marker.frame = *marker.frame * engine->turn;
            }
        }
    } else if (std::ranges::count(model.markers, Role::spawn, &Marker::role) > 0) {
        warn_of_another_forward(model, generator);
    }
}

}  // namespace footfall::importer::gltf
