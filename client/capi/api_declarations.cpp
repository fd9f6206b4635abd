// Reading what a game's script declares.

#include "client/capi/field_ids.hpp"
#include "client/capi/handle.hpp"

namespace footfall::capi {
namespace {

constexpr unsigned id_part_bits = 12;
constexpr std::uint32_t id_part_mask = (1U << id_part_bits) - 1;
constexpr auto declared_nouns = std::to_array<std::string_view>(
    {"match", "player", "kind of entity", "event", "message", "button", "move", "class", "weapon"});

static_assert(static_cast<int>(Visibility::server) == FOOTFALL_VISIBLE_SERVER);

std::uint32_t field_id(FootfallDeclared what, std::uint32_t declaration, std::size_t field) {
    return ((what + 1) << id_part_bits | declaration) << id_part_bits |
           static_cast<std::uint32_t>(field);
}

std::uint32_t count_declared(const Declarations& declared, FootfallDeclared what) {
    const std::array<std::size_t, declared_nouns.size()> counts{1,
                                                                1,
                                                                declared.kinds.size(),
                                                                declared.events.size(),
                                                                declared.messages.size(),
                                                                declared.buttons.size(),
                                                                declared.moves.size(),
                                                                declared.classes.size(),
                                                                declared.weapons.size()};
    require(what < counts.size(), "what is not a FOOTFALL_DECLARED_* value");
    return static_cast<std::uint32_t>(counts[what]);
}

/// An entity's position and yaw are not among its fields.
std::span<const DeclaredField> fields_declared(const Declarations& declared, FootfallDeclared what,
                                               std::uint32_t index) {
    switch (what) {
        case FOOTFALL_DECLARED_MATCH:
            return declared.match.fields;
        case FOOTFALL_DECLARED_PLAYER:
            return declared.player.fields;
        case FOOTFALL_DECLARED_ENTITY:
            return std::span{declared.kinds[index].layout.fields}.subspan(
                EntityKind::built_in_fields);
        case FOOTFALL_DECLARED_EVENT:
            return declared.events[index].layout.fields;
        case FOOTFALL_DECLARED_MESSAGE:
            return declared.messages[index].layout.fields;
        default:
            return {};
    }
}

FootfallDeclaration export_kind(const EntityKind& kind, std::uint32_t index, const Axes& axes) {
    return {.number = index,
            .name = kind.name.c_str(),
            .visible = static_cast<FootfallVisibility>(kind.visible),
            .radius = axes.length(kind.radius),
            .color = kind.display.color ? 0xFF00'0000 | *kind.display.color : 0,
            .shape = kind.display.shape.c_str(),
            .extent = axes.length(kind.display.size)};
}

FootfallDeclaration name_declared(const FootfallClient& client, FootfallDeclared what,
                                  std::uint32_t index) {
    const Declarations& declared = client.scene().declared();
    const auto numbered = [](std::size_t number, const std::string& name) {
        return FootfallDeclaration{.number = static_cast<std::uint32_t>(number),
                                   .name = name.c_str()};
    };
    switch (what) {
        case FOOTFALL_DECLARED_ENTITY:
            return export_kind(declared.kinds[index], index, client.axes());
        case FOOTFALL_DECLARED_EVENT:
            return numbered(first_script_event + index, declared.events[index].name);
        case FOOTFALL_DECLARED_MESSAGE:
            return numbered(index, declared.messages[index].name);
        case FOOTFALL_DECLARED_BUTTON:
            return numbered(1U << (first_script_button + index), declared.buttons[index]);
        case FOOTFALL_DECLARED_MOVE:
            return {.number = static_cast<std::uint32_t>(first_script_state + index),
                    .name = declared.moves[index].name.c_str(),
                    .looks_like = static_cast<FootfallState>(declared.moves[index].looks_like)};
        case FOOTFALL_DECLARED_CLASS:
            return numbered(1 + index, declared.classes[index].name);
        case FOOTFALL_DECLARED_WEAPON:
            return numbered(1 + built_in_weapon_names.size() + index, declared.weapons[index].name);
        default:
            return {.name = ""};
    }
}

FootfallDeclaration export_declaration(const FootfallClient& client, FootfallDeclared what,
                                       std::uint32_t index) {
    const Declarations& declared = client.scene().declared();
    require_index(index, count_declared(declared, what));
    FootfallDeclaration declaration = name_declared(client, what, index);
    declaration.first_field = field_id(what, index, 0);
    declaration.field_count = count_of(fields_declared(declared, what, index));
    declaration.shape = declaration.shape != nullptr ? declaration.shape : "";
    return declaration;
}

std::uint32_t index_declared(const FootfallClient& client, FootfallDeclared what,
                             const char* name) {
    const std::string_view wanted = name != nullptr ? name : "";
    const std::uint32_t count = count_declared(client.scene().declared(), what);
    for (std::uint32_t index = 0; index < count; ++index) {
        if (wanted == name_declared(client, what, index).name) {
            return index;
        }
    }
    refuse(FOOTFALL_ERROR_NOT_FOUND, "the script declares no " + std::string{declared_nouns[what]} +
                                         " \"" + std::string{wanted} + '"');
}

FootfallField export_field(const DeclaredField& field, std::uint32_t id) {
    return {.id = id,
            .name = field.name.c_str(),
            .type = type_of(field),
            .count = field.count,
            .visible = static_cast<FootfallVisibility>(field.visible),
            .length = field.text_bytes};
}

}  // namespace

FieldPlace place_of_field(const Declarations& declared, std::uint32_t id) {
    const FootfallDeclared what = (id >> (2 * id_part_bits)) - 1;
    const std::uint32_t declaration = id >> id_part_bits & id_part_mask;
    const bool is_declared =
        what < declared_nouns.size() && declaration < count_declared(declared, what);
    const auto fields = is_declared ? fields_declared(declared, what, declaration)
                                    : std::span<const DeclaredField>{};
    require((id & id_part_mask) < fields.size(), "no field of the script has that id");
    return {what, declaration, &fields[id & id_part_mask]};
}

FootfallType type_of(const DeclaredField& field) {
    constexpr std::array<FootfallType, declared_type_names.size()> types{
        FOOTFALL_TYPE_INT,  FOOTFALL_TYPE_NUMBER, FOOTFALL_TYPE_BOOL,  FOOTFALL_TYPE_VEC3,
        FOOTFALL_TYPE_TEXT, FOOTFALL_TYPE_PLAYER, FOOTFALL_TYPE_ENTITY};
    return types.at(static_cast<std::size_t>(field.type));
}

}  // namespace footfall::capi

using namespace footfall;
using namespace footfall::capi;

FootfallResult footfall_count_declarations(const FootfallClient* client, FootfallDeclared what,
                                           uint32_t* count) {
    return guarded([&] {
        present(count, "count") =
            count_declared(present(client, "client").scene().declared(), what);
    });
}

FootfallResult footfall_get_declaration(const FootfallClient* client, FootfallDeclared what,
                                        uint32_t index, FootfallDeclaration* declaration) {
    return guarded([&] {
        write_struct(export_declaration(present(client, "client"), what, index), declaration,
                     "declaration");
    });
}

FootfallResult footfall_find_declaration(const FootfallClient* client, FootfallDeclared what,
                                         const char* name, FootfallDeclaration* declaration) {
    return guarded([&] {
        const std::uint32_t index = index_declared(present(client, "client"), what, name);
        write_struct(export_declaration(*client, what, index), declaration, "declaration");
    });
}

FootfallResult footfall_get_field(const FootfallClient* client, uint32_t id, FootfallField* field) {
    return guarded([&] {
        const FieldPlace place = place_of_field(present(client, "client").scene().declared(), id);
        write_struct(export_field(*place.field, id), field, "field");
    });
}

FootfallResult footfall_find_field(const FootfallClient* client, FootfallDeclared what,
                                   const char* declaration, const char* name,
                                   FootfallField* field) {
    return guarded([&] {
        const std::uint32_t index = index_declared(present(client, "client"), what, declaration);
        const std::string_view wanted = &present(name, "name");
        const auto fields = fields_declared(client->scene().declared(), what, index);
        const auto found = std::ranges::find(fields, wanted, &DeclaredField::name);
        if (found == fields.end()) {
            refuse(FOOTFALL_ERROR_NOT_FOUND, "the script's " + std::string{declared_nouns[what]} +
                                                 " has no field \"" + std::string{wanted} + '"');
        }
        write_struct(export_field(*found, field_id(what, index, found - fields.begin())), field,
                     "field");
    });
}
