#include <cstddef>

#include "bindings/godot/extension/client.hpp"
#include "bindings/godot/extension/values.hpp"

namespace footfall::godot {
namespace {

Variant get_level(Client& client, Call /*call*/) {
    const auto level = fetch<FootfallLevel>(client, footfall_get_level);
    const Variant origin = array_of(3, [&](std::uint32_t axis) { return level.origin[axis]; });
    const Variant spawns = array_of(level.spawn_count, [&](std::uint32_t index) {
        const auto spawn = fetch<FootfallSpawn>(client, footfall_get_spawn, index);
        return Variant::dictionary({{"position", spawn.position}, {"yaw", spawn.yaw}});
    });
    return Variant::dictionary({{"tick_rate", level.tick_rate},
                                {"origin", origin},
                                {"spawns", spawns},
                                {"volume_count", level.volume_count},
                                {"platform_count", level.platform_count},
                                {"prop_count", level.prop_count}});
}

Variant get_shape(Client& client, Call call) {
    const auto shape = fetch<FootfallShape>(
        client, footfall_get_shape, to_unsigned(call[0], "part"), to_unsigned(call[1], "index"));
    const std::span vertices(shape.vertices, shape.vertex_count);
    const std::span indices(shape.indices, std::size_t{3} * shape.triangle_count);
    return Variant::dictionary(
        {{"kind", shape.kind},
         {"name", shape.name},
         {"vertices", Variant::packed(types::vectors, std::as_bytes(vertices))},
         {"indices", Variant::packed(types::indices, std::as_bytes(indices))},
         {"extent", shape.extent},
         {"mass", shape.mass}});
}

Variant get_surface_name(Client& client, Call call) {
    const char* name = nullptr;
    check(footfall_get_surface_name(client.open(), to_unsigned(call[0], "surface"), &name));
    return name;
}

Variant get_tuning(Client& client, Call call) {
    double value = 0;
    check(footfall_get_class_tuning(client.open(), to_unsigned(call[1], "player_class"),
                                    call[0].text().c_str(), &value));
    return value;
}

Variant get_built_in_buttons(Client& /*client*/, Call /*call*/) {
    const auto bit = [](std::uint32_t button) { return Variant(button); };
    return Variant::dictionary({{"run", bit(FOOTFALL_BUTTON_RUN)},
                                {"jump", bit(FOOTFALL_BUTTON_JUMP)},
                                {"slide", bit(FOOTFALL_BUTTON_SLIDE)},
                                {"roll", bit(FOOTFALL_BUTTON_ROLL)},
                                {"attack", bit(FOOTFALL_BUTTON_ATTACK)},
                                {"lock", bit(FOOTFALL_BUTTON_LOCK)},
                                {"weapon1", bit(FOOTFALL_BUTTON_WEAPON1)},
                                {"weapon2", bit(FOOTFALL_BUTTON_WEAPON2)},
                                {"crouch", bit(FOOTFALL_BUTTON_CROUCH)},
                                {"grab", bit(FOOTFALL_BUTTON_GRAB)}});
}

Variant field_ids_of(const Client& client, const FootfallDeclaration& declaration) {
    const Variant ids = Variant::of_type(types::dictionary);
    for (std::uint32_t index = 0; index < declaration.field_count; ++index) {
        const auto field =
            fetch<FootfallField>(client, footfall_get_field, declaration.first_field + index);
        ids.set(Variant::name(field.name), field.id);
    }
    return ids;
}

Variant get_declarations(Client& client, Call call) {
    const FootfallDeclared what = to_unsigned(call[0], "what");
    std::uint32_t count = 0;
    check(footfall_count_declarations(client.open(), what, &count));
    return array_of(count, [&](std::uint32_t index) {
        const auto declared =
            fetch<FootfallDeclaration>(client, footfall_get_declaration, what, index);
        return Variant::dictionary({{"name", Variant::name(declared.name)},
                                    {"number", declared.number},
                                    {"fields", field_ids_of(client, declared)},
                                    {"radius", declared.radius},
                                    {"color", declared.color},
                                    {"shape", declared.shape},
                                    {"extent", declared.extent}});
    });
}

Variant read_field(Client& client, Call call) {
    const auto field =
        fetch<FootfallField>(client, footfall_get_field, to_unsigned(call[0], "field"));
    const std::uint32_t holder = to_unsigned(call[1], "holder");
    const auto read_item = [&](std::uint32_t item) {
        FootfallValue value{};
        check(footfall_read_field(client.open(), field.id, holder, item, &value));
        std::span<const FootfallValue> one(&value, 1);
        return take_value(one);
    };
    return field.count == 0 ? read_item(0) : array_of(field.count, read_item);
}

Variant send_message(Client& client, Call call) {
    Arguments arguments(call[1]);
    const auto values = arguments.keep_values(call[1]);
    check(
        footfall_send_message(client.open(), call[0].text().c_str(), values.data(), values.size()));
    return true;
}

Variant get_messages(Client& client, Call /*call*/) {
    return array_of(client.status().message_count, [&](std::uint32_t index) {
        const auto message = fetch<FootfallMessage>(client, footfall_get_message, index);
        return Variant::dictionary(
            {{"name", Variant::name(message.name)}, {"fields", to_dictionary(message)}});
    });
}

Variant get_result(Client& client, Call /*call*/) {
    return to_dictionary(fetch<FootfallMessage>(client, footfall_get_result));
}

}  // namespace

std::span<const Method> scene_methods() {
    using namespace types;
    static const std::vector<Method> methods{
        {"get_level", dictionary, {}, get_level},
        {"get_shape", dictionary, {{"part", integer}, {"index", integer}}, get_shape},
        {"get_surface_name", text, {{"surface", integer}}, get_surface_name},
        {"get_tuning", number, {{"key", text}, {"player_class", integer}}, get_tuning},
        {"get_built_in_buttons", dictionary, {}, get_built_in_buttons},
        {"get_declarations", array, {{"what", integer}}, get_declarations},
        {"read_field", any, {{"field", integer}, {"holder", integer}}, read_field},
        {"send_message", boolean, {{"name", text}, {"fields", dictionary}}, send_message},
        {"get_messages", array, {}, get_messages},
        {"get_result", dictionary, {}, get_result},
    };
    return methods;
}

}  // namespace footfall::godot
