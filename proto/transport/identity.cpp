#include "proto/transport/identity.hpp"

#include "proto/transport/wire.hpp"

namespace footfall::transport {
namespace {

constexpr std::uint8_t identity_format = 1;

/// Takes one character from the front of UTF-8 text. Nothing if it is not well formed.
std::optional<char32_t> take_character(std::string_view& text) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    const std::size_t size = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if ((lead & 0xC0) == 0x80 || lead > 0xF4 || size > text.size()) {
        return std::nullopt;
    }
    char32_t code = size == 1 ? lead : lead & (0x7F >> size);
    for (const std::uint8_t next : bytes_of(text.substr(1, size - 1))) {
        if ((next & 0xC0) != 0x80) {
            return std::nullopt;
        }
        code = code << 6 | (next & 0x3FU);
    }
    text.remove_prefix(size);
    constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
    if (code < least[size - 1] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
        return std::nullopt;
    }
    return code;
}

/// What is wrong with a name, as the end of a sentence, or nothing.
std::optional<std::string> flaw_in(std::string_view name) {
    if (name.size() > max_name_bytes) {
        return "has " + std::to_string(name.size()) + " bytes; the limit is " +
               std::to_string(max_name_bytes);
    }
    while (!name.empty()) {
        const auto code = take_character(name);
        if (!code) {
            return "is not UTF-8";
        }
        if (*code < 0x20 || (*code >= 0x7F && *code < 0xA0) || *code == 0x2028 || *code == 0x2029) {
            return "holds a line break or another control character";
        }
    }
    return std::nullopt;
}

Result<> check_names(const Identity& identity) {
    if (identity.session.empty()) {
        return fail("the session's name is empty");
    }
    if (const auto flaw = flaw_in(identity.session)) {
        return fail("the session's name " + *flaw);
    }
    if (const auto flaw = flaw_in(identity.name)) {
        return fail("the player's name " + *flaw);
    }
    return {};
}

void write_name(WireWriter& out, std::string_view name) {
    const auto size = static_cast<std::uint8_t>(name.size());
    out.number(size);
    out.bytes(bytes_of(name).first(size));
}

/// A name that is too long is cut, but not so short that it would pass.
std::string read_name(WireReader& in) {
    const std::size_t size = in.number<std::uint8_t>();
    return std::string{text_of(in.bytes(std::min(size, max_name_bytes + 1)))};
}

}  // namespace

bool is_valid_name(std::string_view name) {
    return !flaw_in(name);
}

std::string_view name_of(Role role) {
    return role == Role::player ? "player" : "spectator";
}

Result<UserData> write_user_data(const Identity& identity) {
    if (auto checked = check_names(identity); !checked) {
        return fail(checked.error());
    }
    UserData data{};
    WireWriter out{data};
    out.number(identity_format);
    out.number(static_cast<std::uint8_t>(identity.role));
    write_name(out, identity.session);
    write_name(out, identity.name);
    return data;
}

Result<Identity> read_user_data(std::uint64_t client_id, const UserData& data) {
    Identity identity{.client_id = client_id};
    WireReader in{data};
    const auto format = in.number<std::uint8_t>();
    if (format == 0) {
        return identity;
    }
    identity.role = static_cast<Role>(in.number<std::uint8_t>());
    if (format != identity_format || identity.role > Role::spectator) {
        return fail("the user data has an unknown format or role");
    }
    identity.session = read_name(in);
    identity.name = read_name(in);
    return check_names(identity).map([&] { return identity; });
}

}  // namespace footfall::transport
