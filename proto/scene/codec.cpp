#include "proto/scene/codec.hpp"

#include <xxhash.h>

#include "proto/scene/flat.hpp"
#include "proto/scene/level_decoder.hpp"
#include "proto/scene/table_codec.hpp"
#include "proto/schema/scene_generated.h"
#include "sim/state/surfaces.hpp"

namespace footfall::codec {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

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
    return LevelDecoder{bytes}.advance(SIZE_MAX).value();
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
            ? flat::verified_root<cooked::Tuning>(flat::aligned(bytes, copy), max_tuning_tables)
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
