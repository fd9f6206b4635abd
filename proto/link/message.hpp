#pragma once

// A message is a name and a table of fields, encoded as in proto/scene/table_codec.hpp.

#include <vector>

#include "proto/snapshot/message_record.hpp"
#include "sim/math/vec.hpp"
#include "sim/result.hpp"

namespace footfall::link {

/// Of the encoded fields.
inline constexpr std::size_t max_client_message_bytes = snapshot::max_piece_bytes;
inline constexpr std::size_t max_server_message_bytes = 65536;

/// What a server takes from one client. The rest wait at the client, which sends them again.
inline constexpr std::uint32_t max_messages_per_second = 30;
inline constexpr std::uint32_t max_message_burst = 32;

/// The messages that a server itself sends about its script.
inline constexpr std::string_view result_message = "$result";
inline constexpr std::string_view names_message = "$names";

/// It borrows its bytes.
struct EncodedMessage {
    std::string_view name;
    std::span<const std::uint8_t> fields;
};

/// In the order of `Value`'s alternatives.
enum class ValueType : std::uint8_t { nil, flag, integer, number, text, vector, list, table };

/// One value of a message. A list or a table is followed by its items, and each of those by its
/// own.
struct MessageValue {
    const char* name = "";  ///< Empty in a list.
    ValueType type = ValueType::nil;
    std::uint32_t count = 0;   ///< Of a list's or a table's items.
    std::int64_t integer = 0;  ///< Or a flag, as 0 or 1.
    double number = 0;
    const char* text = "";
    Vec3 vector;
};

/// Checks and reads messages that anyone may have written, in memory that it uses again.
class MessageReader {
public:
    /// Makes room for any message of so many bytes.
    void reserve(std::size_t bytes);

    /// The fields are aligned to 8 bytes. The values point into them, and last until the next call.
    /// All their text is UTF-8 with no zero in it.
    Result<std::span<const MessageValue>> read(const EncodedMessage& message,
                                               std::size_t max_bytes);

    /// For fields at any alignment.
    Result<> check(const EncodedMessage& message, std::size_t max_bytes);
    /// Those of the last message, if it was sound.
    std::span<const MessageValue> values() const { return values_; }

private:
    std::vector<MessageValue> values_;
    std::vector<std::uint8_t> verified_;
    std::vector<std::uint8_t> aligned_;
};

}  // namespace footfall::link
