#include "proto/link/message_writer.hpp"

#include <array>

#include <flatbuffers/flexbuffers.h>

#include "sim/state/value.hpp"

namespace footfall::link {
namespace {

void write_scalar(flexbuffers::Builder& out, const MessageValue& value) {
    if (value.type == ValueType::flag) {
        out.Bool(value.integer != 0);
    } else if (value.type == ValueType::integer) {
        out.Int(value.integer);
    } else if (value.type == ValueType::number) {
        out.Double(value.number);
    } else if (value.type == ValueType::text) {
        out.String(value.text);
    } else if (value.type == ValueType::vector) {
        const std::array parts{value.vector.x, value.vector.y, value.vector.z};
        out.FixedTypedVector(parts.data(), parts.size());
    } else {
        out.Null();
    }
}

}  // namespace

MessageWriter::MessageWriter()
    : builder_{std::make_unique<flexbuffers::Builder>(max_client_message_bytes,
                                                      flexbuffers::BUILDER_FLAG_NONE)} {}

MessageWriter::~MessageWriter() = default;

// NOLINTNEXTLINE(misc-no-recursion): no deeper than `max_value_depth`.
bool MessageWriter::write_next(std::span<const MessageValue>& values, bool named,
                               std::size_t depth) {
    if (values.empty() || depth > max_value_depth) {
        return false;
    }
    const MessageValue& value = values.front();
    values = values.subspan(1);
    if (named) {
        builder_->Key(value.name);
    }
    const bool is_table = value.type == ValueType::table;
    if (!is_table && value.type != ValueType::list) {
        write_scalar(*builder_, value);
        return true;
    }
    const std::size_t start = is_table ? builder_->StartMap() : builder_->StartVector();
    for (std::uint32_t i = 0; i < value.count; ++i) {
        if (!write_next(values, is_table, depth + 1)) {
            return false;
        }
    }
    is_table ? builder_->EndMap(start) : builder_->EndVector(start, false, false);
    return true;
}

Result<std::span<const std::uint8_t>> MessageWriter::write(std::span<const MessageValue> values) {
    if (values.empty()) {
        return std::span<const std::uint8_t>{};
    }
    builder_->Clear();
    const std::size_t start = builder_->StartMap();
    while (!values.empty()) {
        if (!write_next(values, true, 1)) {
            return fail(
                "a list or a table is nested too deeply, or has fewer items than its count");
        }
    }
    builder_->EndMap(start);
    builder_->Finish();
    return std::span{builder_->GetBuffer()};
}

}  // namespace footfall::link
