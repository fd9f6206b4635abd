#include "proto/transport/identity.hpp"

#include "proto/scene/table_codec.hpp"
#include "proto/transport/wire.hpp"
#include "sim/text/utf8.hpp"

namespace footfall::transport {
namespace {

constexpr std::uint8_t identity_format = 1;
/// After the names, where the first release has a zero.
constexpr std::uint8_t params_tag = 1;
/// The format, the role, the names' lengths, and the tag and length of the params.
constexpr std::size_t fixed_user_bytes = 6;

/// What is wrong with a name, as the end of a sentence, or nothing.
std::optional<std::string> flaw_in(std::string_view name) {
    if (name.size() > max_name_bytes) {
        return "has " + std::to_string(name.size()) + " bytes; the limit is " +
               std::to_string(max_name_bytes);
    }
    while (!name.empty()) {
        const utf8::Character character = utf8::first_character(name);
        if (!character.valid) {
            return "is not UTF-8";
        }
        if (utf8::is_control(character.code)) {
            return "holds a line break or another control character";
        }
        name.remove_prefix(character.bytes.size());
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
    if (identity.params.empty()) {
        return data;
    }
    if (auto checked = check_table(identity.params); !checked) {
        return fail("the player's params cannot be used: " + checked.error().message);
    }
    const std::vector<std::uint8_t> params = codec::encode_table(identity.params);
    const std::size_t room =
        data.size() - fixed_user_bytes - identity.session.size() - identity.name.size();
    if (params.size() > room) {
        return fail("the player's params take " + std::to_string(params.size()) +
                    " bytes, and beside these names a token has room for " + std::to_string(room));
    }
    out.number(params_tag);
    out.number(static_cast<std::uint8_t>(params.size()));
    out.bytes(params);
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
    if (in.number<std::uint8_t>() == params_tag) {
        const std::size_t size = in.number<std::uint8_t>();
        const Bytes bytes = in.bytes(std::min(size, in.rest().size()));
        Result<Table> params = codec::decode_table(bytes);
        if (bytes.size() != size || !params) {
            return fail("the user data's params are not a valid FlexBuffers map");
        }
        identity.params = std::move(*params);
    }
    return check_names(identity).map([&] { return identity; });
}

}  // namespace footfall::transport
