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

Result<> check_name(const std::string& what, std::string_view name) {
    if (name.size() > max_name_bytes) {
        return fail(what + " has " + std::to_string(name.size()) + " bytes; the limit is " +
                    std::to_string(max_name_bytes));
    }
    while (!name.empty()) {
        const auto code = take_character(name);
        if (!code) {
            return fail(what + " is not UTF-8");
        }
        if (*code < 0x20 || (*code >= 0x7F && *code < 0xA0) || *code == 0x2028 || *code == 0x2029) {
            return fail(what + " holds a line break or another control character");
        }
    }
    return {};
}

Result<> check_names(const Identity& identity) {
    if (identity.session.empty()) {
        return fail("the session's name is empty");
    }
    return check_name("the session's name", identity.session).and_then([&] {
        return check_name("the player's name", identity.name);
    });
}

}  // namespace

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
    for (const std::string_view name : {identity.session.c_str(), identity.name.c_str()}) {
        out.number(static_cast<std::uint8_t>(name.size()));
        out.bytes(bytes_of(name));
    }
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
    for (std::string* name : {&identity.session, &identity.name}) {
        const auto size = in.number<std::uint8_t>();
        if (size > max_name_bytes) {
            return fail("a name in the user data is too long");
        }
        *name = text_of(in.bytes(size));
    }
    return check_names(identity).map([&] { return identity; });
}

}  // namespace footfall::transport
