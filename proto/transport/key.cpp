#include "proto/transport/key.hpp"

#include <sodium.h>

#include "proto/transport/crypto.hpp"
#include "proto/transport/wire.hpp"
#include "sim/text/plural.hpp"

namespace footfall::transport {
namespace {

/// Without what an editor adds: a byte-order mark, and white space at either end.
std::string_view trimmed(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.remove_prefix(3);
    }
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

bool is_plain_text(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; });
}

}  // namespace

Key random_key() {
    Key key;
    fill_random(key);
    return key;
}

std::uint64_t random_u64() {
    std::array<std::uint8_t, 8> bytes{};
    fill_random(bytes);
    return WireReader{bytes}.number<std::uint64_t>();
}

Key development_key() {
    Key key;
    WireReader{bytes_of("footfall development key, public")}.fill(key);
    return key;
}

Result<Key> parse_key(std::string_view contents) {
    Key key{};
    const std::string_view text = trimmed(contents);
    if (text.size() == 2 * key.size() &&
        sodium_hex2bin(key.data(), key.size(), text.data(), text.size(), nullptr, nullptr,
                       nullptr) == 0) {
        return key;
    }
    if (const auto bytes = from_base64(text); bytes && bytes->size() == key.size()) {
        WireReader{*bytes}.fill(key);
        return key;
    }
    // 32 printable characters are a password or half a hex key, not 32 random bytes.
    if (contents.size() == key.size() && !is_plain_text(text)) {
        WireReader{bytes_of(contents)}.fill(key);
        return key;
    }
    return fail(
        "not a key: expected 32 random bytes, as 64 hex digits, in base64 or raw, but found " +
        quantity(contents.size(), "other byte") + "; `footfall keygen` makes one");
}

std::string to_hex(const Key& key) {
    std::array<char, 2 * sizeof(Key) + 1> text{};
    return sodium_bin2hex(text.data(), text.size(), key.data(), key.size());
}

}  // namespace footfall::transport
