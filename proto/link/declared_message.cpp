#include "proto/link/declared_message.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "proto/scene/table_codec.hpp"
#include "sim/state/game_fields.hpp"

namespace footfall::link {
namespace {

bool plainly_is_item(const MessageValue& value, const DeclaredField& field) {
    const bool whole = value.type == ValueType::integer;
    switch (field.type) {
        case DeclaredType::integer:
            return whole && std::in_range<std::int32_t>(value.integer);
        case DeclaredType::number:
            return whole || (value.type == ValueType::number &&
                             std::fabs(value.number) <= std::numeric_limits<float>::max());
        case DeclaredType::boolean:
            return value.type == ValueType::flag;
        case DeclaredType::vec3:
            return value.type == ValueType::vector;
        case DeclaredType::text:
            return value.type == ValueType::text &&
                   std::string_view{value.text}.size() <= field.text_bytes;
        case DeclaredType::player:
        case DeclaredType::entity:
            break;
    }
    return value.type == ValueType::nil || (whole && std::in_range<std::uint32_t>(value.integer));
}

bool plainly_fits(std::span<const MessageValue> values, const Layout& layout) {
    while (!values.empty()) {
        const MessageValue& value = values.front();
        const DeclaredField* field = layout.find(value.name);
        const bool is_list = value.type == ValueType::list;
        if (field == nullptr || is_list != (field->count != 0) || value.count > field->count) {
            return false;
        }
        const auto items = is_list ? values.subspan(1, value.count) : values.first(1);
        if (!std::ranges::all_of(
                items, [&](const MessageValue& item) { return plainly_is_item(item, *field); })) {
            return false;
        }
        values = values.subspan(1 + value.count);
    }
    return true;
}

}  // namespace

Result<> check_declared(const EncodedMessage& message, std::span<const MessageValue> values,
                        const Declarations& declared) {
    const std::optional<std::uint32_t> index = index_named(declared.messages, message.name);
    if (index && plainly_fits(values, declared.messages[*index].layout)) {
        return {};
    }
    return codec::decode_table(message.fields).and_then([&](Table fields) {
        return check_message({0, std::string{message.name}, std::move(fields)}, declared);
    });
}

}  // namespace footfall::link
