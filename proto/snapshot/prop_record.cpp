#include "proto/snapshot/prop_record.hpp"

#include "proto/snapshot/exact.hpp"
#include "proto/snapshot/row.hpp"

namespace footfall::snapshot {
namespace {

namespace prop_column {
enum : std::size_t { asleep, position, x = position + 3, y, z, w };
}

using PropLayout = Layout<Group<1, 13, 10, 13, 9, 9, 9, 10>>;

constexpr float prop_units_per_metre = 256;
constexpr float rotation_units = 512;

std::optional<Prop> read_exact_prop(BitReader& in) {
    const Words words = read_words(in, {});
    const Result<Prop> prop = from_words<Prop>(std::span{words}.first(word_count<Prop>()));
    return prop ? std::optional{*prop} : std::nullopt;
}

std::optional<Prop> read_coarse_prop(BitReader& in) {
    const PropLayout::Values row = PropLayout::read(in);
    const Vec3 axis = vector_at(row, prop_column::x, rotation_units);
    const float w = from_units(row[prop_column::w], rotation_units);
    const float size = std::sqrt(length_squared(axis) + square(w));
    if (size < 0.5F) {
        return std::nullopt;
    }
    return Prop{.position = vector_at(row, prop_column::position, prop_units_per_metre),
                .rotation = {axis.x / size, axis.y / size, axis.z / size, w / size},
                .asleep = row[prop_column::asleep] != 0};
}

}  // namespace

void write_prop(BitWriter& out, const PropRecord& record) {
    const Prop& prop = record.prop;
    out.write_flag(record.exact);
    if (record.exact) {
        write_words(out, to_words(prop), {});
        return;
    }
    PropLayout::Values row{};
    row[prop_column::asleep] = prop.asleep ? 1 : 0;
    put_vector(row, prop_column::position, prop.position, prop_units_per_metre);
    put_vector(row, prop_column::x, {prop.rotation.x, prop.rotation.y, prop.rotation.z},
               rotation_units);
    row[prop_column::w] = to_units(prop.rotation.w, rotation_units);
    PropLayout::write(out, row);
}

std::optional<PropRecord> read_prop(BitReader& in) {
    const bool exact = in.read_flag();
    const std::optional<Prop> prop = exact ? read_exact_prop(in) : read_coarse_prop(in);
    if (!prop || !in.ok()) {
        return std::nullopt;
    }
    return PropRecord{*prop, exact};
}

}  // namespace footfall::snapshot
