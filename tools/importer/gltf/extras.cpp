#include "tools/importer/gltf/extras.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "tools/importer/finishes.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer::gltf {
namespace {

std::optional<double> number_within(const Value& value, double min, double max) {
    if (!value) {
        return std::nullopt;
    }
    if (value.number() < min || value.number() > max) {
        value.reject(fmt::format("must be from {} to {}", min, max));
    }
    return value.number();
}

std::vector<Place> points_from(const Value& path) {
    std::vector<double> numbers;
    for (const Value& item : path.items()) {
        const std::vector<double> some =
            item.is_list() ? item.numbers({0, 0, 0}) : std::vector<double>{item.number()};
        numbers.insert(numbers.end(), some.begin(), some.end());
    }
    if (numbers.size() % 3 != 0) {
        path.reject("must hold three numbers for each point");
    }
    std::vector<Place> points;
    for (std::size_t i = 0; i < numbers.size(); i += 3) {
        points.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
    }
    return points;
}

/// An editor's panel of properties may offer no lists of lists, so a flat list or a string will do.
std::vector<Place> path_from(const Value& path) {
    if (!path.is_text()) {
        return points_from(path);
    }
    try {
        return points_from(Value{parse_json(path.text()).get(), path.where()});
    } catch (const std::runtime_error&) {
        path.reject("must be a list of points, such as [[0, 0, 0], [0, 5, 0]]");
    }
}

std::optional<PropShape> shape_from(const Value& value) {
    if (!value) {
        return std::nullopt;
    }
    for (const auto& [name, shape] : {std::pair{"box", PropShape::box},
                                      {"sphere", PropShape::sphere},
                                      {"hull", PropShape::hull}}) {
        if (value.text() == name) {
            return shape;
        }
    }
    value.reject(R"(must be "box", "sphere" or "hull")");
}

/// Before version 3.5, Blender has only numbers for this.
bool flag_from(const Value& value) {
    return value.is_number() ? value.number() != 0 : value.flag();
}

}  // namespace

Settings read_settings(Document& document, const Value& node, const Value& mesh, Role role,
                       Rules rules) {
    const auto property = [&](std::string_view key) {
        for (const Value& extras : {node["extras"], mesh["extras"]}) {
            if (extras.is_object() && extras[key]) {
                return extras[key];
            }
        }
        return Value{nullptr, ""};
    };
    if (role == Role::platform) {
        const Value path = property("path");
        document.spend(json_item_work * (path.is_text() ? path.text().size() : 4 * path.size()),
                       path);
        return {.path = path_from(path),
                .speed = number_within(property("speed"), 0, 100),
                .spin = number_within(property("spin"), -720, 720),
                .starts_at_rest =
                    rules.has(Correction::level_markers) && flag_from(property("starts_at_rest"))};
    }
    if (role == Role::prop) {
        return {.mass = number_within(property("mass"), 0.01, 1e6),
                .friction = number_within(property("friction"), 0, 10),
                .shape = shape_from(property("shape"))};
    }
    return {};
}

void check_properties(const Value& node, const Value& mesh, std::string_view name,
                      std::vector<std::string>& warnings) {
    constexpr std::size_t most_keys = 64;
    constexpr std::size_t most_warnings = 1000;
    const Role role = role_of(name);
    std::vector<std::string_view> known{"surface"};
    if (role == Role::platform) {
        known.insert(known.end(), {"path", "speed", "spin", "starts_at_rest"});
    } else if (role == Role::prop) {
        known.insert(known.end(), {"mass", "friction", "shape"});
    } else if (role != Role::solid || !mesh) {
        return;  // A marker's properties are for a script, which may call them anything.
    }
    const std::array all{node["extras"], mesh["extras"]};
    const auto has = [&](std::string_view key) {
        return std::ranges::any_of(all,
                                   [&](const Value& one) { return one.is_object() && one[key]; });
    };
    for (const Value& extras : all) {
        for (const std::string_view key :
             extras.keys(warnings.size() < most_warnings ? most_keys : 0)) {
            if (const auto meant = io::nearest(key, known); meant && !has(*meant)) {
                warnings.push_back(
                    fmt::format("the property {} of {} is ignored; did you mean \"{}\"?",
                                io::in_quotes(key), io::in_quotes(name), *meant));
            }
        }
    }
}

Finish read_finish(Model& model, const Value& node, const Value& mesh, Finish inherited) {
    const std::string_view own_name = node["name"].text("");
    const Value mesh_name = mesh["name"];
    const std::string_view name =
        (own_name.empty() && mesh_name.is_text() ? mesh_name.text() : own_name)
            .substr(0, max_name_bytes);
    // An empty called "Ladders" only holds them. The children of any other are its rails and rungs.
    const bool is_group = !mesh && io::lower_case(name).starts_with("ladders");
    if (inherited.ladder == 0 && names_a_ladder(name) && !is_group) {
        inherited.ladder = add_ladder(model, name);
    }
    for (const Value& extras : {node["extras"], mesh["extras"]}) {
        if (extras.is_object() && extras["surface"]) {
            const Value surface = extras["surface"];
            inherited.surface = add_surface(model, surface.is_text() ? surface.text() : "", name);
            return inherited;
        }
    }
    if (const std::string_view surface = surface_in_name(name); !surface.empty()) {
        inherited.surface = add_surface(model, surface, name);
    }
    return inherited;
}

}  // namespace footfall::importer::gltf
