#include "tools/importer/conventions.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "tools/importer/model.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::size_t collider_prefix_bytes = 4;

/// As Godot reads it: after "-" or "_" at the end, or after "$" anywhere. Blender's OBJ exporter
/// may add the mesh's name, so after "-" it need only end a word.
bool has_godot_suffix(std::string_view name, std::string_view suffix) {
    const std::string lower = io::lower_case(name);
    const std::string_view stem =
        std::string_view{lower}.substr(0, lower.find_last_not_of("0123456789._ ") + 1);
    return has_suffix(lower, fmt::format("-{}", suffix)) ||
           stem.ends_with(fmt::format("_{}", suffix)) ||
           lower.find(fmt::format("${}", suffix)) != std::string::npos;
}

bool names_an_unreal_collider(std::string_view name) {
    constexpr auto prefixes = std::to_array<std::string_view>({"ucx_", "ubx_", "usp_", "ucp_"});
    return std::ranges::count(prefixes, io::lower_case(name.substr(0, collider_prefix_bytes))) > 0;
}

struct Detail {
    std::string plain_name;  ///< Without "_LOD2".
    bool is_lower = false;
};

Detail detail_of(std::string_view name) {
    constexpr std::string_view mark = "_lod";
    const std::size_t at = io::lower_case(name).rfind(mark);
    if (at == std::string::npos) {
        return {std::string{name}};
    }
    const std::string_view rest = name.substr(at + mark.size());
    const std::string_view number = rest.substr(0, rest.find_first_not_of(digits));
    const std::string_view after = rest.substr(number.size());
    if (number.empty() || (!after.empty() && after.find_first_of("._- ") != 0)) {
        return {std::string{name}};
    }
    return {fmt::format("{}{}", name.substr(0, at), after),
            number.find_first_not_of('0') != std::string_view::npos};
}

/// Where a last "_01" or ".001" begins, or the name's end if it has none.
std::size_t start_of_number(std::string_view name, char separator) {
    const std::size_t at = name.find_last_not_of(digits);
    return at != std::string_view::npos && at + 1 < name.size() && name[at] == separator
               ? at
               : name.size();
}

}  // namespace

bool names_a_godot_collider(std::string_view name) {
    return has_godot_suffix(name, "colonly") || has_godot_suffix(name, "convcolonly");
}

bool names_a_collider(std::string_view name) {
    return names_an_unreal_collider(name) || names_a_godot_collider(name);
}

void MeshNames::add(std::string_view name, bool is_solid) {
    if (name.empty()) {
        return;
    }
    Detail detail = detail_of(name);
    if (names_an_unreal_collider(name)) {
        colliders_.emplace(name);
    } else {
        (detail.is_lower ? lower_details_
         : is_solid      ? solid_
                         : others_)
            .insert(std::move(detail.plain_name));
    }
}

void MeshNames::resolve(std::vector<std::string>& warnings) {
    for (const std::string& collider : colliders_) {
        if (std::string target = target_of(collider); solid_.contains(target)) {
            replaced_.insert(std::move(target));
        }
    }
    // A copy's number, or the mesh's name after it, may differ from one level of detail to the
    // next.
    const auto has_relative = [](const Names& names, std::string_view name) {
        const std::string_view stem = name.substr(0, name.find('.'));
        const auto next = names.lower_bound(stem);
        return next != names.end() && next->starts_with(stem);
    };
    for (const std::string& name : lower_details_) {
        if (!has_relative(solid_, name) && !has_relative(others_, name)) {
            warnings.push_back(fmt::format(
                "{} has no _LOD0, so none of it is solid; add -solid to the name of one of its "
                "meshes to change that",
                io::in_quotes(name)));
        }
    }
}

std::string_view MeshNames::reason_for(std::string_view name) const {
    for (const std::string_view suffix :
         {reasons::no_import, reasons::navigation, reasons::occluder}) {
        if (has_godot_suffix(name, suffix.substr(1))) {
            return suffix;
        }
    }
    if (names_an_unreal_collider(name)) {
        const std::string target = target_of(name);
        return others_.contains(target) && !solid_.contains(target) ? reasons::of_a_marker : "";
    }
    const Detail detail = detail_of(name);
    if (detail.is_lower) {
        return reasons::lower_detail;
    }
    return replaced_.contains(detail.plain_name) ? reasons::replaced : "";
}

/// "UCX_Rock_01" is of "Rock_01" if there is one, and else of "Rock". A copy that Blender has
/// numbered is of the mesh with the same number.
std::string MeshNames::target_of(std::string_view collider) const {
    const std::string whole = detail_of(collider.substr(collider_prefix_bytes)).plain_name;
    const std::string stem = whole.substr(0, start_of_number(whole, '.'));
    const std::string unnumbered = stem.substr(0, start_of_number(stem, '_'));
    for (const std::string& name :
         {whole, unnumbered + whole.substr(stem.size()), stem, unnumbered}) {
        if (!name.empty() && (solid_.contains(name) || others_.contains(name))) {
            return name;
        }
    }
    return {};
}

}  // namespace footfall::importer
