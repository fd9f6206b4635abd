#include "client/capi/values.hpp"

#include "client/capi/boundary.hpp"
#include "proto/scene/table_codec.hpp"

namespace footfall::capi {
namespace {

static_assert(static_cast<int>(link::ValueType::table) == FOOTFALL_TYPE_TABLE);
/// Far above what any table that Footfall takes can be encoded in.
constexpr std::size_t max_encoded_table_bytes = 8 * max_table_bytes;

link::MessageValue imported(const FootfallValue& value, const Axes& axes) {
    require(value.type <= FOOTFALL_TYPE_ENTITY, "a value's type is not a FOOTFALL_TYPE_* value");
    link::MessageValue ours{.name = value.name != nullptr ? value.name : "",
                            .type = static_cast<link::ValueType>(value.type),
                            .count = value.count,
                            .integer = value.integer,
                            .number = value.number};
    if (value.type == FOOTFALL_TYPE_TEXT) {
        ours.text = &present(value.text, "a value's text");
    } else if (value.type == FOOTFALL_TYPE_VEC3) {
        ours.vector = axes.from_vector(value.vector);
    } else if (value.type >= FOOTFALL_TYPE_PLAYER) {
        ours.type = value.integer != 0 ? link::ValueType::integer : link::ValueType::nil;
    }
    return ours;
}

}  // namespace

std::span<const std::uint8_t> ValueCodec::encode(const FootfallValue* values, std::size_t count,
                                                 const Axes& axes, const char* what) {
    require(count <= max_given_values, "there are more than 8,192 values");
    given_.clear();
    for (std::size_t i = 0; i < count; ++i) {
        given_.push_back(imported((&present(values, what))[i], axes));
    }
    return accepted(writer_.write(given_), FOOTFALL_ERROR_ARGUMENT);
}

Table ValueCodec::table_of(const FootfallValue* values, std::size_t count, const Axes& axes,
                           const char* what) {
    const std::span<const std::uint8_t> bytes = encode(values, count, axes, what);
    accepted(reader_.check({what, bytes}, max_encoded_table_bytes));
    return accepted(codec::decode_table(bytes));
}

std::span<const FootfallValue> ValueCodec::decode(const link::EncodedMessage& message,
                                                  const Axes& axes) {
    lent_.clear();
    for (const link::MessageValue& value :
         accepted(reader_.read(message, max_encoded_table_bytes))) {
        lent_.push_back({.name = value.name,
                         .type = static_cast<FootfallType>(value.type),
                         .count = value.count,
                         .integer = value.integer,
                         .number = value.number,
                         .text = value.text,
                         .vector = axes.vector(value.vector),
                         .length = count_of(std::string_view{value.text})});
    }
    return lent_;
}

}  // namespace footfall::capi
