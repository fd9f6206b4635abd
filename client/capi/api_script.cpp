// A game's script in each frame: its fields, entities, messages and result.

#include "client/capi/field_ids.hpp"
#include "client/capi/handle.hpp"
#include "proto/scene/table_codec.hpp"
#include "sim/state/game_fields.hpp"

namespace footfall::capi {
namespace {

ConstRow player_fields(const FootfallClient& client, PlayerId id) {
    const client::View& view = client.game->view();
    if (!view.game.players.index_of(id) &&
        !std::ranges::binary_search(view.players, id, {}, &Avatar::id)) {
        refuse(FOOTFALL_ERROR_NOT_FOUND, "there is no player " + std::to_string(id));
    }
    return player_row(view.game, client.scene().declared(), id);
}

EntityPlace place_of_entity(const GameState& game, EntityId id) {
    const std::optional<EntityPlace> place = find_entity(game, id);
    if (!place) {
        refuse(FOOTFALL_ERROR_NOT_FOUND, "there is no entity " + std::to_string(id));
    }
    return *place;
}

ConstRow row_holding(const FootfallClient& client, const FieldPlace& field, std::uint32_t holder) {
    const GameState& game = client.game->view().game;
    if (field.what == FOOTFALL_DECLARED_MATCH) {
        return game.match.empty() ? client.scene().declared().match.defaults : game.match;
    }
    if (field.what == FOOTFALL_DECLARED_PLAYER) {
        return player_fields(client, holder);
    }
    if (field.what == FOOTFALL_DECLARED_ENTITY) {
        const auto [kind, index] = place_of_entity(game, holder);
        require(kind == field.declaration, "the field is one of another kind of entity");
        return game.entities[kind][index];
    }
    require(field.what == FOOTFALL_DECLARED_EVENT, "a message's fields can be sent, but not read");
    const auto events = client.game->events();
    const Event& event = element(events, holder).event;
    require(script_index(event.type) == field.declaration,
            "the field is one of another type of event");
    return client.game->event_fields(event);
}

FootfallValue export_item(FootfallClient& client, const DeclaredField& field, ConstRow item) {
    FootfallValue value{.name = field.name.c_str(), .type = type_of(field), .text = ""};
    if (field.type == DeclaredType::integer) {
        value.integer = static_cast<std::int32_t>(item[0]);
    } else if (field.type == DeclaredType::number) {
        value.number = real_in(item);
    } else if (field.type == DeclaredType::vec3) {
        value.vector = client.axes().vector(vec3_in(item));
    } else if (field.type == DeclaredType::text) {
        value.length =
            static_cast<std::uint32_t>(text_in(item).copy(client.lent_text.data(), max_text_bytes));
        client.lent_text[value.length] = '\0';
        value.text = client.lent_text.data();
    } else {
        value.integer = item[0];
    }
    return value;
}

FootfallEntity export_entity(const FootfallClient& client, EntityPlace place) {
    const Rows& rows = client.game->view().game.entities[place.kind];
    const client::EntityPose pose = client::pose_in(rows[place.index]);
    const Axes axes = client.axes();
    return {.id = rows.ids[place.index],
            .kind = static_cast<std::uint32_t>(place.kind),
            .position = axes.place(pose.position),
            .rotation = axes.facing(pose.yaw),
            .yaw = axes.yaw(pose.yaw)};
}

FootfallMessage export_message(FootfallClient& client, const link::EncodedMessage& message) {
    const std::span<const FootfallValue> values = client.values.decode(message, client.axes());
    return {
        .value_count = count_of(values), .name = &message.name.front(), .values = values.data()};
}

}  // namespace
}  // namespace footfall::capi

using namespace footfall;
using namespace footfall::capi;

FootfallResult footfall_read_field(FootfallClient* client, uint32_t field, uint32_t holder,
                                   uint32_t item, FootfallValue* value) {
    return guarded([&] {
        const FieldPlace place =
            place_of_field(present(client, "client").scene().declared(), field);
        require_index(item, place.field->items());
        const ConstRow row = row_holding(*client, place, holder);
        present(value, "value") = export_item(*client, *place.field, place.field->in(row, item));
    });
}

FootfallResult footfall_get_entity(const FootfallClient* client, uint32_t index,
                                   FootfallEntity* entity) {
    return guarded([&] {
        const GameState& game = present(client, "client").game->view().game;
        require_index(index, entity_count(game));
        EntityPlace place{0, index};
        while (place.index >= game.entities[place.kind].size()) {
            place.index -= game.entities[place.kind++].size();
        }
        write_struct(export_entity(*client, place), entity, "entity");
    });
}

FootfallResult footfall_find_entity(const FootfallClient* client, uint32_t id,
                                    FootfallEntity* entity) {
    return guarded([&] {
        const EntityPlace place = place_of_entity(present(client, "client").game->view().game, id);
        write_struct(export_entity(*client, place), entity, "entity");
    });
}

FootfallResult footfall_send_message(FootfallClient* client, const char* name,
                                     const FootfallValue* values, size_t value_count) {
    return guarded([&] {
        const Axes axes = present(client, "client").axes();
        accepted(client->game->send_message(
            {&present(name, "name"), client->values.encode(values, value_count, axes, "values")}));
    });
}

FootfallResult footfall_get_message(FootfallClient* client, uint32_t index,
                                    FootfallMessage* message) {
    return guarded([&] {
        const auto messages = present(client, "client").game->messages();
        write_struct(export_message(*client, element(messages, index)), message, "message");
    });
}

FootfallResult footfall_get_result(FootfallClient* client, FootfallMessage* result) {
    return guarded([&] {
        const std::optional<Table>& table = present(client, "client").game->view().game.result;
        if (!table) {
            refuse(FOOTFALL_ERROR_NOT_FOUND, "the match has not finished");
        }
        if (!client->encoded_result) {
            client->encoded_result = codec::encode_table(*table);
        }
        write_struct(export_message(*client, {"result", *client->encoded_result}), result,
                     "result");
    });
}
