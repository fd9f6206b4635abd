#include "proto/scene/level_decoder.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>
#include <utility>

#include "proto/scene/flat.hpp"
#include "proto/scene/table_codec.hpp"
#include "proto/schema/scene_generated.h"
#include "sim/state/surfaces.hpp"

namespace footfall::codec {
namespace {

constexpr std::size_t max_level_tables =
    3 + 2 * (max_volumes + max_platforms) + max_props + max_markers + max_solid_objects;

template <class Stored>
std::span<const std::uint8_t> bytes_in(const flatbuffers::Vector<Stored>* vector) {
    if (vector == nullptr) {
        return {};
    }
    return {vector->Data(), vector->size() * sizeof(std::remove_pointer_t<Stored>)};
}

/// Moves the items that fit in `most` bytes, or at least one, from the front of `rest` to `items`.
template <class Item>
void copy_some(std::span<const std::uint8_t>& rest, std::size_t most, std::vector<Item>& items) {
    const std::size_t count = std::min(rest.size(), std::max(most, sizeof(Item))) / sizeof(Item);
    if (count == 0) {
        return;
    }
    const std::size_t first = items.size();
    items.reserve(first + rest.size() / sizeof(Item));
    items.resize(first + count);
    std::memcpy(static_cast<void*>(&items[first]), rest.data(), count * sizeof(Item));
    rest = rest.subspan(count * sizeof(Item));
}

/// Copies a level out of its buffer, and no more bytes than the buffer has: any number of tables
/// may point at one long vector.
class LevelReader {
public:
    explicit LevelReader(std::size_t buffer_bytes) : bytes_left_{buffer_bytes} {}

    /// All but the vertices and triangles of the level's own mesh, which it only counts.
    Result<Level> read(const cooked::Level& stored) {
        Level level{.spawns = structs<Spawn>(stored.spawns()),
                    .volumes = tables<Volume>(stored.volumes()),
                    .platforms = tables<Platform>(stored.platforms()),
                    .props = tables<PropSpec>(stored.props()),
                    .markers = tables<Marker>(stored.markers()),
                    .ladders = structs<Ladder>(stored.ladders())};
        if (const cooked::Mesh* mesh = stored.mesh()) {
            claim(bytes_in(mesh->vertices()).size() + bytes_in(mesh->triangles()).size());
            level.mesh.surfaces = structs<SurfaceId>(mesh->surfaces());
        }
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
    bool claim(std::size_t bytes) {
        if (bytes > bytes_left_) {
            problem_ = "uses the same bytes more than once";
            return false;
        }
        bytes_left_ -= bytes;
        return true;
    }

    template <class Item, class Stored>
    std::vector<Item> structs(const flatbuffers::Vector<Stored>* vector) {
        return claim(bytes_in(vector).size()) ? flat::copied<Item>(vector) : std::vector<Item>{};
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

}  // namespace

LevelDecoder::LevelDecoder(std::span<const std::uint8_t> bytes)
    : level_{read_all_but_mesh(bytes)} {}

Result<Level> LevelDecoder::read_all_but_mesh(std::span<const std::uint8_t> bytes) {
    if (bytes.size() > max_cooked_level_bytes) {
        return fail("the cooked level is past the limit of " +
                    std::to_string(max_cooked_level_bytes) + " bytes");
    }
    const auto* stored =
        flat::verified_root<cooked::Level>(flat::aligned(bytes, aligned_copy_), max_level_tables);
    if (stored == nullptr) {
        return fail("the cooked level is not a valid FlatBuffer");
    }
    if (const cooked::Mesh* mesh = stored->mesh()) {
        vertices_ = bytes_in(mesh->vertices());
        triangles_ = bytes_in(mesh->triangles());
    }
    return LevelReader{bytes.size()}.read(*stored);
}

std::optional<Result<Level>> LevelDecoder::advance(std::size_t most) {
    if (level_) {
        copy_some(vertices_, most, level_->mesh.vertices);
        copy_some(triangles_, most, level_->mesh.triangles);
        if (!vertices_.empty() || !triangles_.empty()) {
            return std::nullopt;
        }
        if (const Result<> checked = check_level(*level_); !checked) {
            level_ = fail(checked.error());
        }
    }
    return std::move(level_);
}

}  // namespace footfall::codec
