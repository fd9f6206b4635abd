#include "tools/lib/replay/level_edits.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/lib/io/text.hpp"
#include "tools/lib/replay/triangle_match.hpp"

namespace footfall::replay {
namespace {

/// An object of one version of a level, in the terms that a report needs.
struct Object {
    std::string_view sort;
    std::string name;
    Vec3 place;
    std::vector<Box> boxes;
    bool is_local = true;
};

Vec3 middle_of(const Box& box) {
    return lerp(box.min, box.max, 0.5F);
}

Object object_of(const Volume& volume) {
    const Box box = bounds_of(volume.mesh);
    return {volume.kind == VolumeKind::kill ? "kill volume" : "trigger",
            volume.name,
            middle_of(box),
            {box}};
}

Object object_of(const Platform& platform) {
    const Box body = bounds_of(platform.mesh);
    const Box path = bounds_of(Mesh{.vertices = platform.path});
    return {"platform",
            object_name(platform),
            platform.path.front(),
            {{path.min + body.min, path.max + body.max}}};
}

Object object_of(const PropSpec& prop) {
    return {"prop",
            object_name(prop),
            prop.position,
            {grown({prop.position, prop.position}, length(prop.size) / 2)}};
}

Object object_of(const Marker& marker) {
    return {"marker", marker.name, marker.position, {{marker.position, marker.position}}, false};
}

bool same_shape(const Mesh& first, const Mesh& second) {
    return first.triangles.size() == second.triangles.size() &&
           std::ranges::all_of(match_triangles({first}, {second}),
                               [](const auto& index) { return index.has_value(); });
}

/// The names of the properties that differ, besides the place.
using Aspects = std::vector<std::string_view>;

Aspects differing(std::initializer_list<std::pair<std::string_view, bool>> sameness) {
    Aspects aspects;
    for (const auto& [name, same] : sameness) {
        if (!same) {
            aspects.push_back(name);
        }
    }
    return aspects;
}

Aspects aspects_of(const Volume& was, const Volume& is) {
    const Box old = bounds_of(was.mesh);
    const Box now = bounds_of(is.mesh);
    const bool only_moved =
        old.min != now.min && length((old.max - old.min) - (now.max - now.min)) < 0.001F;
    return differing(
        {{"kind", was.kind == is.kind}, {"shape", only_moved || same_shape(was.mesh, is.mesh)}});
}

Aspects aspects_of(const Platform& was, const Platform& is) {
    return differing({{"shape", same_shape(was.mesh, is.mesh)},
                      {"path", was.path == is.path},
                      {"speed", was.speed == is.speed},
                      {"spin", was.spin == is.spin},
                      {"start", was.starts_at_rest == is.starts_at_rest}});
}

Aspects aspects_of(const PropSpec& was, const PropSpec& is) {
    return differing(
        {{"shape", was.shape == is.shape && was.size == is.size && was.points == is.points},
         {"rotation", was.rotation == is.rotation},
         {"mass", was.mass == is.mass},
         {"friction", was.friction == is.friction}});
}

Aspects aspects_of(const Marker& was, const Marker& is) {
    return differing(
        {{"facing", was.yaw == is.yaw}, {"properties", was.properties == is.properties}});
}

/// By name, and those of one name in order.
Counterparts pair_markers(const std::vector<Marker>& from, const std::vector<Marker>& to) {
    std::multimap<std::string_view, std::uint32_t> left;
    for (std::uint32_t i = 0; i < to.size(); ++i) {
        left.emplace(to[i].name, i);
    }
    Counterparts pairs(from.size());
    for (std::size_t i = 0; i < from.size(); ++i) {
        const auto found = left.lower_bound(from[i].name);
        if (found != left.end() && found->first == from[i].name) {
            pairs[i] = found->second;
            left.erase(found);
        }
    }
    return pairs;
}

/// As markers, since they are a name, a place and a facing.
std::vector<Marker> spawns_of(const Level& level, bool named) {
    std::vector<Marker> spawns;
    spawns.reserve(level.spawns.size());
    for (const Spawn& spawn : level.spawns) {
        spawns.push_back(
            {named ? level.objects.value->spawns[spawns.size()] : "", spawn.position, spawn.yaw});
    }
    return spawns;
}

/// The triangles of one solid object that the other level lacks.
struct SolidPart {
    std::vector<Box> boxes;
    Box bounds;

    void add(const Mesh& mesh, std::size_t triangle) {
        const auto& [a, b, c] = mesh.triangles[triangle];
        const Box box = including(box_around(mesh.vertices[a], mesh.vertices[b]), mesh.vertices[c]);
        boxes.push_back(box);
        bounds = including(including(bounds, box.min), box.max);
    }
};

struct SolidEdit {
    SolidPart gone;
    SolidPart fresh;
    SolidPart resurfaced;
};

class EditFinder {
public:
    EditFinder(const Level& recorded, const Level& today) : recorded_{recorded}, today_{today} {}

    std::vector<LevelEdit> find() && {
        const LevelMatch match = match_levels(recorded_, today_);
        compare_solids();
        compare(recorded_.platforms, today_.platforms, match.platforms);
        compare(recorded_.props, today_.props, match.props);
        compare(recorded_.volumes, today_.volumes, match.volumes);
        compare_spawns();
        // Rules 1 keeps no markers, and a volume or a spawn point is a marker too.
        if (!recorded_.markers.empty()) {
            compare(recorded_.markers, today_.markers,
                    pair_markers(recorded_.markers, today_.markers));
        }
        compare_ladders(match.ladders);
        return std::move(edits_);
    }

private:
    std::string place_text(Vec3 place) const {
        const auto shown = [&](float along, std::size_t axis) {
            return std::round((today_.origin.at(axis) + along) * 100) / 100 + 0.0;
        };
        return fmt::format("[{}, {}, {}]", shown(place.x, 0), shown(place.y, 1), shown(place.z, 2));
    }

    void note(Object object, std::string_view what) {
        if (!named_.insert(object.name).second && object.sort == "marker") {
            return;
        }
        std::string text =
            object.name.empty()
                ? fmt::format("a {} with no name {}", object.sort, what)
                : fmt::format("the {} {} {}", object.sort, io::in_quotes(object.name), what);
        edits_.push_back(
            {std::move(object.name), std::move(text), std::move(object.boxes), object.is_local});
    }

    void note_added(const Object& object) {
        note(object, "was added at " + place_text(object.place));
    }

    void note_removed(const Object& object) {
        // The first release recorded no names, so nothing tells these from the level's own.
        const bool may_be_furniture =
            !recorded_.objects.value && (object.sort == "prop" || object.sort == "platform");
        note(object, "was removed from " + place_text(object.place) +
                         (may_be_furniture ? ", or was a scenario's own" : ""));
    }

    void note_changed(const Object& was, Object is, const Aspects& aspects) {
        std::vector<std::string> parts;
        if (was.place != is.place) {
            parts.push_back(fmt::format("was moved by {:.3g} m, to {}",
                                        length(is.place - was.place), place_text(is.place)));
        }
        if (!aspects.empty()) {
            parts.push_back(fmt::format("changed its {}", fmt::join(aspects, " and ")));
        }
        if (!parts.empty()) {
            is.boxes.insert(is.boxes.end(), was.boxes.begin(), was.boxes.end());
            note(std::move(is), fmt::format("{}", fmt::join(parts, ", and ")));
        }
    }

    template <class Part>
    void compare(const std::vector<Part>& from, const std::vector<Part>& to,
                 const Counterparts& pairs, std::string_view sort = {}) {
        const auto described = [&](const Part& part) {
            Object object = object_of(part);
            object.sort = sort.empty() ? object.sort : sort;
            return object;
        };
        for (std::size_t i = 0; i < from.size(); ++i) {
            if (!pairs[i]) {
                note_removed(described(from[i]));
            } else if (const Part& now = to[*pairs[i]]; now != from[i]) {
                note_changed(described(from[i]), described(now), aspects_of(from[i], now));
            }
        }
        const std::vector<bool> is_new = unpaired(pairs, to.size());
        for (std::size_t i = 0; i < to.size(); ++i) {
            if (is_new[i]) {
                note_added(described(to[i]));
            }
        }
    }

    void compare_spawns() {
        const auto are_named = [](const Level& level) {
            return level.objects.value && !level.objects.value->spawns.empty();
        };
        if (recorded_.spawns == today_.spawns) {
            return;
        }
        if (are_named(recorded_) && !are_named(today_)) {
            edits_.push_back({"", "the spawn points are no longer marked"});
            return;
        }
        std::vector<Marker> from = spawns_of(recorded_, are_named(recorded_));
        const std::vector<Marker> to = spawns_of(today_, are_named(today_));
        // Where the recording has no names, a spawn point is known by its place.
        for (Marker& spawn : from) {
            const auto same = std::ranges::find(to, spawn.position, &Marker::position);
            spawn.name = spawn.name.empty() && same != to.end() ? same->name : spawn.name;
        }
        compare(from, to, pair_markers(from, to), "spawn point");
    }

    /// They come and go with their objects, unless a name or a property alone has changed.
    void compare_ladders(const Counterparts& pairs) {
        const auto object = [](const Ladder& ladder) {
            return Object{"ladder", "", ladder.foot, {box_around(ladder.foot, ladder.top)}};
        };
        const auto is_explained = [&](const Ladder& ladder) {
            const Box box = grown(box_around(ladder.foot, ladder.top), 0.1F);
            return ladder.platform != 0 || std::ranges::any_of(edits_, [&](const LevelEdit& edit) {
                       return std::ranges::any_of(
                           edit.places, [&](const Box& place) { return overlaps(place, box); });
                   });
        };
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            if (!pairs[i] && !is_explained(recorded_.ladders[i])) {
                note_removed(object(recorded_.ladders[i]));
            }
        }
        const std::vector<bool> is_new = unpaired(pairs, today_.ladders.size());
        for (std::size_t i = 0; i < is_new.size(); ++i) {
            if (is_new[i] && !is_explained(today_.ladders[i])) {
                note_added(object(today_.ladders[i]));
            }
        }
    }

    std::map<std::string_view, SolidEdit> edited_solids() const {
        const NamedMesh was = solids_of(recorded_);
        const NamedMesh is = solids_of(today_);
        const Counterparts pairs = match_triangles(was, is);
        std::map<std::string_view, SolidEdit> edited;
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            if (!pairs[i]) {
                edited[was.name_at(i)].gone.add(was.mesh, i);
            } else if (surface_name(recorded_, was.mesh.surface_of(i)) !=
                       surface_name(today_, is.mesh.surface_of(*pairs[i]))) {
                edited[is.name_at(*pairs[i])].resurfaced.add(was.mesh, i);
            }
        }
        const std::vector<bool> is_new = unpaired(pairs, is.mesh.triangles.size());
        for (std::size_t i = 0; i < is_new.size(); ++i) {
            if (is_new[i]) {
                edited[is.name_at(i)].fresh.add(is.mesh, i);
            }
        }
        return edited;
    }

    void compare_solids() {
        const auto edited = edited_solids();
        const bool names_unknown = !recorded_.objects.value && edited.contains("");
        for (const auto& entry : edited) {
            const auto object = [&](const SolidPart& part) {
                return Object{"solid", std::string{entry.first}, middle_of(part.bounds),
                              part.boxes};
            };
            const auto& [gone, fresh, resurfaced] = entry.second;
            if (!gone.boxes.empty() && !fresh.boxes.empty()) {
                const Vec3 growth =
                    (fresh.bounds.max - fresh.bounds.min) - (gone.bounds.max - gone.bounds.min);
                Object before = object(gone);
                const bool moved = gone.boxes.size() == fresh.boxes.size() &&
                                   length(growth) < 0.001F && before.place != object(fresh).place;
                before.place = moved ? before.place : object(fresh).place;
                note_changed(before, object(fresh), differing({{"shape", moved}}));
            } else if (!gone.boxes.empty()) {
                note_removed(object(gone));
            } else if (!fresh.boxes.empty() && names_unknown) {
                note(object(fresh), "was added or moved, at " + place_text(object(fresh).place));
            } else if (!fresh.boxes.empty()) {
                note_added(object(fresh));
            } else {
                note(object(resurfaced), "changed its surface");
            }
        }
    }

    const Level& recorded_;
    const Level& today_;
    std::vector<LevelEdit> edits_;
    std::set<std::string> named_;
};

}  // namespace

std::vector<LevelEdit> level_edits(const Level& recorded, const Level& today) {
    return EditFinder{recorded, today}.find();
}

bool is_same_prop(const PropSpec& first, const PropSpec& second) {
    return first.position == second.position && aspects_of(first, second).empty();
}

}  // namespace footfall::replay
