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
/// In the column `asleep`.
constexpr std::uint32_t out_of_view = 2;

std::optional<Prop> read_exact_prop(BitReader& in) {
    const Words words = read_words(in, {});
    const Result<Prop> prop = from_words<Prop>(std::span{words}.first(word_count<Prop>()));
    return prop ? std::optional{*prop} : std::nullopt;
}

std::optional<Prop> coarse_prop_in(const PropLayout::Values& row) {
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
    row[prop_column::asleep] = record.in_view ? std::uint32_t{prop.asleep} : out_of_view;
    put_vector(row, prop_column::position, prop.position, prop_units_per_metre);
    put_vector(row, prop_column::x, {prop.rotation.x, prop.rotation.y, prop.rotation.z},
               rotation_units);
    row[prop_column::w] = to_units(prop.rotation.w, rotation_units);
    PropLayout::write(out, row);
}

std::optional<PropRecord> read_prop(BitReader& in) {
    const bool exact = in.read_flag();
    const PropLayout::Values row = exact ? PropLayout::Values{} : PropLayout::read(in);
    const std::optional<Prop> prop = exact ? read_exact_prop(in) : coarse_prop_in(row);
    if (!prop || !in.ok()) {
        return std::nullopt;
    }
    return PropRecord{*prop, exact, row[prop_column::asleep] != out_of_view};
}

}  // namespace footfall::snapshot
