#include "proto/scene/codec.hpp"

#include <xxhash.h>

#include "proto/scene/flat.hpp"
#include "proto/scene/table_codec.hpp"
#include "proto/schema/scene_generated.h"
#include "sim/state/surfaces.hpp"

namespace footfall::codec {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

constexpr std::size_t max_level_tables =
    3 + 2 * (max_volumes + max_platforms) + max_props + max_markers + max_solid_objects;
constexpr std::size_t max_tuning_tables = 4096;

template <class Stored, class Item>
auto put_structs(Builder& builder, const std::vector<Item>& items) {
    static_assert(sizeof(Stored) == sizeof(Item));
    Stored* stored = nullptr;
    const auto vector = builder.CreateUninitializedVectorOfStructs(items.size(), &stored);
    if (!items.empty()) {
        std::memcpy(static_cast<void*>(stored), items.data(), items.size() * sizeof(Item));
    }
    return vector;
}

// Each part is a statement of its own: compilers differ in the order of a call's arguments, and
// that order would show in the bytes.
auto put(Builder& builder, const Mesh& mesh) {
    const auto vertices = put_structs<cooked::Point>(builder, mesh.vertices);
    const auto triangles = put_structs<cooked::Triangle>(builder, mesh.triangles);
    const auto surfaces = mesh.surfaces.empty()
                              ? flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>>{}
                              : builder.CreateVector(mesh.surfaces);
    return cooked::CreateMesh(builder, vertices, triangles, surfaces);
}

auto put(Builder& builder, const Volume& volume) {
    const auto name = builder.CreateString(volume.name);
    const auto mesh = put(builder, volume.mesh);
    return cooked::CreateVolume(builder, name, static_cast<cooked::VolumeKind>(volume.kind), mesh);
}

/// What the first release lacked is left out while it is unused, so its levels keep their hashes.
flatbuffers::Offset<flatbuffers::String> put_name(Builder& builder, const std::string& name) {
    return name.empty() ? flatbuffers::Offset<flatbuffers::String>{} : builder.CreateString(name);
}

auto put_label(Builder& builder, const Label<std::string>& label, Labels labels) {
    return put_name(builder, labels == Labels::kept ? label.value : std::string{});
}

auto put(Builder& builder, const Platform& platform, Labels labels) {
    const auto mesh = put(builder, platform.mesh);
    const auto path = put_structs<cooked::Point>(builder, platform.path);
    const auto name = put_name(builder, platform.name);
    const auto label = put_label(builder, platform.label, labels);
    const auto rests =
        platform.starts_at_rest ? flatbuffers::Optional<bool>{true} : flatbuffers::nullopt;
    return cooked::CreatePlatform(builder, mesh, path, platform.speed, platform.spin, name, rests,
                                  label);
}

auto put(Builder& builder, const PropSpec& prop, Labels labels) {
    const auto points = put_structs<cooked::Point>(builder, prop.points);
    const auto name = put_name(builder, prop.name);
    const auto label = put_label(builder, prop.label, labels);
    const auto size = std::bit_cast<cooked::Point>(prop.size);
    const auto position = std::bit_cast<cooked::Point>(prop.position);
    const auto rotation = std::bit_cast<cooked::Rotation>(prop.rotation);
    return cooked::CreateProp(builder, static_cast<cooked::PropShape>(prop.shape), &size, points,
                              &position, &rotation, prop.mass, prop.friction, name,
                              prop.surface != 0 ? flatbuffers::Optional<std::uint8_t>{prop.surface}
                                                : flatbuffers::nullopt,
                              label);
}

auto put(Builder& builder, const Marker& marker) {
    const auto name = put_name(builder, marker.name);
    const auto properties = builder.CreateVector(encode_table(marker.properties));
    const auto position = std::bit_cast<cooked::Point>(marker.position);
    return cooked::CreateMarker(builder, name, &position, marker.yaw, properties);
}

auto put(Builder& builder, const SolidObject& object) {
    const auto name = put_name(builder, object.name);
    return cooked::CreateSolidObject(builder, name, object.end);
}

template <class Item>
auto put_tables(Builder& builder, const std::vector<Item>& items, auto... options) {
    std::vector<decltype(put(builder, items[0], options...))> tables;
    tables.reserve(items.size());
    for (const Item& item : items) {
        tables.push_back(put(builder, item, options...));
    }
    return builder.CreateVector(tables);
}

auto put(Builder& builder, const ObjectNames& names) {
    const auto solids = put_tables(builder, names.solids);
    const auto spawns = builder.CreateVectorOfStrings(names.spawns);
    return cooked::CreateObjectNames(builder, solids, spawns);
}

/// Copies a level out of its buffer, and no more bytes than the buffer has: any number of tables
/// may point at one long vector.
class LevelReader {
public:
    explicit LevelReader(std::size_t buffer_bytes) : bytes_left_{buffer_bytes} {}

    Result<Level> read(const cooked::Level& stored) {
        Level level{.mesh = take(stored.mesh()),
                    .spawns = structs<Spawn>(stored.spawns()),
                    .volumes = tables<Volume>(stored.volumes()),
                    .platforms = tables<Platform>(stored.platforms()),
                    .props = tables<PropSpec>(stored.props()),
                    .markers = tables<Marker>(stored.markers()),
                    .ladders = structs<Ladder>(stored.ladders())};
        // One too many, which the check then refuses.
        for (flatbuffers::uoffset_t i = 0;
             i < flat::size_of(stored.surfaces()) && i <= max_surfaces; ++i) {
            level.surfaces.push_back(
                flat::text_of(stored.surfaces()->Get(i), max_surface_name_bytes + 1));
        }
        if (stored.objects() != nullptr) {
            level.objects.value = take(stored.objects());
        }
        level.origin = flat::value_or_default<std::array<double, 3>>(stored.origin());
        if (!problem_.empty()) {
            return fail("the cooked level " + problem_);
        }
        return level;
    }

private:
    template <class Item, class Stored>
    std::vector<Item> structs(const flatbuffers::Vector<Stored>* vector) {
        const std::size_t bytes = flat::size_of(vector) * sizeof(Item);
        if (bytes > bytes_left_) {
            problem_ = "uses the same bytes more than once";
            return {};
        }
        bytes_left_ -= bytes;
        return flat::copied<Item>(vector);
    }

    template <class Item, class Stored>
    std::vector<Item> tables(const flatbuffers::Vector<Stored>* vector) {
        std::vector<Item> items;
        items.reserve(flat::size_of(vector));
        for (flatbuffers::uoffset_t i = 0; i < flat::size_of(vector); ++i) {
            items.push_back(take(vector->Get(i)));
        }
        return items;
    }

    Mesh take(const cooked::Mesh* mesh) {
        if (mesh == nullptr) {
            return {};
        }
        return {structs<Vec3>(mesh->vertices()),
                structs<std::array<std::uint32_t, 3>>(mesh->triangles()),
                structs<SurfaceId>(mesh->surfaces())};
    }

    Volume take(const cooked::Volume* volume) {
        if (volume->kind() > cooked::VolumeKind::MAX) {
            problem_ = "has a volume of an unknown kind";
        }
        return {flat::text_of(volume->name(), max_name_bytes + 1),
                static_cast<VolumeKind>(volume->kind()), take(volume->mesh())};
    }

    Platform take(const cooked::Platform* platform) {
        return {take(platform->mesh()),
                structs<Vec3>(platform->path()),
                platform->speed(),
                platform->spin(),
                flat::text_of(platform->name(), max_name_bytes + 1),
                platform->starts_at_rest().value_or(false),
                {flat::text_of(platform->label(), max_name_bytes + 1)}};
    }

    PropSpec take(const cooked::Prop* prop) {
        if (prop->shape() > cooked::PropShape::MAX) {
            problem_ = "has a prop of an unknown shape";
        }
        return {.shape = static_cast<PropShape>(prop->shape()),
                .size = flat::value_or_default<Vec3>(prop->size()),
                .points = structs<Vec3>(prop->points()),
                .position = flat::value_or_default<Vec3>(prop->position()),
                .rotation = flat::value_or_default<Quat>(prop->rotation()),
                .mass = prop->mass(),
                .friction = prop->friction(),
                .name = flat::text_of(prop->name(), max_name_bytes + 1),
                .surface = prop->surface().value_or(0),
                .label = {flat::text_of(prop->label(), max_name_bytes + 1)}};
    }

    static SolidObject take(const cooked::SolidObject* object) {
        return {flat::text_of(object->name(), max_name_bytes + 1), object->end()};
    }

    ObjectNames take(const cooked::ObjectNames* stored) {
        ObjectNames names{tables<SolidObject>(stored->solids())};
        for (flatbuffers::uoffset_t i = 0; i < flat::size_of(stored->spawns()) && i <= max_spawns;
             ++i) {
            names.spawns.push_back(flat::text_of(stored->spawns()->Get(i), max_name_bytes + 1));
        }
        return names;
    }

    Marker take(const cooked::Marker* marker) {
        // A few bytes can decode to a large table, so the total is checked as it grows.
        if (property_bytes_ > max_property_bytes) {
            return {};
        }
        Result<Table> properties = decode_table(structs<std::uint8_t>(marker->properties()));
        if (!properties) {
            problem_ = "has a marker with bad properties: " + properties.error().message;
            property_bytes_ = max_property_bytes + 1;
            return {};
        }
        property_bytes_ += size_of(*properties);
        return {flat::text_of(marker->name(), max_name_bytes + 1),
                flat::value_or_default<Vec3>(marker->position()), marker->yaw(),
                std::move(*properties)};
    }

    std::size_t bytes_left_;
    std::size_t property_bytes_ = 0;
    std::string problem_;
};

/// The same bytes at an address that suits any scalar; `copy` holds them if they had to move.
std::span<const std::uint8_t> aligned(std::span<const std::uint8_t> bytes,
                                      std::vector<std::uint8_t>& copy) {
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(double) == 0) {
        return bytes;
    }
    copy.assign(bytes.begin(), bytes.end());
    return copy;
}

template <class Table>
std::vector<std::uint8_t> finished(Builder& builder, flatbuffers::Offset<Table> root) {
    builder.Finish(root);
    const auto bytes = flat::bytes_of(builder);
    return {bytes.begin(), bytes.end()};
}

}  // namespace

std::vector<std::uint8_t> encode_level(const Level& level, Labels labels) {
    Builder builder{1024 +
                    sizeof(Vec3) * (level.mesh.vertices.size() + level.mesh.triangles.size())};
    builder.ForceDefaults(true);  // Otherwise -0 would come back as 0.
    const auto mesh = put(builder, level.mesh);
    const auto spawns = put_structs<cooked::Spawn>(builder, level.spawns);
    const auto volumes = put_tables(builder, level.volumes);
    const auto platforms = put_tables(builder, level.platforms, labels);
    const auto props = put_tables(builder, level.props, labels);
    const auto markers = level.markers.empty() ? decltype(put_tables(builder, level.markers)){}
                                               : put_tables(builder, level.markers);
    const auto surfaces = level.surfaces.empty()
                              ? decltype(builder.CreateVectorOfStrings(level.surfaces)){}
                              : builder.CreateVectorOfStrings(level.surfaces);
    const auto ladders = level.ladders.empty()
                             ? decltype(put_structs<cooked::Ladder>(builder, level.ladders)){}
                             : put_structs<cooked::Ladder>(builder, level.ladders);
    const auto objects = labels == Labels::kept && level.objects.value
                             ? put(builder, *level.objects.value)
                             : flatbuffers::Offset<cooked::ObjectNames>{};
    const auto origin = std::bit_cast<cooked::Origin>(level.origin);
    const auto root = cooked::CreateLevel(builder, &origin, mesh, spawns, volumes, platforms, props,
                                          markers, surfaces, ladders, objects);
    // FlatBuffers 2 takes a struct's size, such as 12, for the buffer's alignment, and so can miss
    // the origin's. This adds nothing where it does not.
    builder.PreAlign(sizeof(flatbuffers::uoffset_t), alignof(double));
    return finished(builder, root);
}

Result<Level> decode_level(std::span<const std::uint8_t> bytes) {
    if (bytes.size() > max_cooked_level_bytes) {
        return fail("the cooked level is past the limit of " +
                    std::to_string(max_cooked_level_bytes) + " bytes");
    }
    std::vector<std::uint8_t> copy;
    const auto* stored = flat::verified_root<cooked::Level>(aligned(bytes, copy), max_level_tables);
    if (stored == nullptr) {
        return fail("the cooked level is not a valid FlatBuffer");
    }
    auto level = LevelReader{bytes.size()}.read(*stored);
    if (level) {
        if (auto checked = check_level(*level); !checked) {
            return fail(checked.error());
        }
    }
    return level;
}

std::vector<std::uint8_t> encode_tuning(const Tuning& tuning) {
    Builder builder;
    builder.ForceDefaults(true);
    std::vector<flatbuffers::Offset<cooked::Setting>> settings;
    for (const TuningKey& key : tuning_keys()) {
        const auto name = builder.CreateString(key.name);
        settings.push_back(cooked::CreateSetting(builder, name, value_of(key, tuning)));
    }
    for (const std::string& key : surface_key_names(tuning)) {
        const auto name = builder.CreateString(key);
        settings.push_back(
            cooked::CreateSetting(builder, name, value_named(key, tuning).value_or(1)));
    }
    return finished(builder,
                    cooked::CreateTuningDirect(builder, &settings, tuning.rules.version()));
}

Result<Tuning> decode_tuning(std::span<const std::uint8_t> bytes) {
    std::vector<std::uint8_t> copy;
    const auto* stored =
        bytes.size() <= max_cooked_tuning_bytes
            ? flat::verified_root<cooked::Tuning>(aligned(bytes, copy), max_tuning_tables)
            : nullptr;
    if (stored == nullptr) {
        return fail("the tuning is not a valid FlatBuffer");
    }
    // Later rules can still be watched under the nearest; the fingerprint tells that they differ.
    Tuning tuning = default_tuning(Rules{std::min(stored->rules(), latest_rules_version)});
    for (flatbuffers::uoffset_t i = 0; i < flat::size_of(stored->settings()); ++i) {
        const cooked::Setting* setting = stored->settings()->Get(i);
        if (const std::string name = flat::text_of(setting->name(), max_name_bytes);
            value_named(name, tuning)) {
            if (auto set = set_named(name, tuning, setting->value()); !set) {
                return fail(set.error());
            }
        }
    }
    return check_tuning(tuning).map([&] { return tuning; });
}

std::uint64_t hash_bytes(std::span<const std::uint8_t> bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace footfall::codec
