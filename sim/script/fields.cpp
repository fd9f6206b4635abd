#include "sim/script/fields.hpp"

#include <algorithm>

#include "sim/script/arguments.hpp"
#include "sim/text/plural.hpp"
#include "sim/text/utf8.hpp"

namespace footfall::script {
namespace {

enum class Use : std::uint8_t { read, write };

[[noreturn]] void forbid_slot(Runtime& runtime, const Slot& slot, Use use, Realms allowed) {
    std::string owner = slot.scope == Scope::match ? "match" : "p";
    if (slot.scope == Scope::entity) {
        owner = runtime.declared.kinds[slot.kind].name;
    }
    const bool hidden = slot.scope == Scope::player && slot.field.visible == Visibility::server &&
                        runtime.is_predicted();
    runtime.forbid((use == Use::write ? "a write to " : "") + owner + "." + slot.field.name +
                       (hidden ? ", which only the server sees," : ""),
                   allowed);
}

Realms realms_of(const Slot& slot, Use use) {
    if (slot.scope == Scope::bot) {
        return Realms::in_think;
    }
    if (slot.scope == Scope::player && slot.field.visible != Visibility::server) {
        return use == Use::read ? Realms::in_hooks : Realms::in_tick;
    }
    return use == Use::read ? Realms::unpredicted : Realms::on_server;
}

Row row_of_player(Runtime& runtime, PlayerId id) {
    if (runtime.is_predicted() && id != runtime.caller.self) {
        runtime.forbid("using another player", Realms::unpredicted);
    }
    Rows& rows = runtime.world->game.players;
    if (const std::optional<std::size_t> index = rows.index_of(id)) {
        return rows[*index];
    }
    // Only a client lacks a row. Its bots' thoughts must not change the world, and only read.
    std::vector<std::uint32_t>& defaults = runtime.declared.player.defaults;
    return runtime.caller.realm == Realm::think ? Row{defaults} : rows.put(id, defaults);
}

Row row_of(Runtime& runtime, const Slot& slot, std::uint32_t owner, Use use) {
    if (const Realms allowed = realms_of(slot, use); !includes(allowed, runtime.caller.realm)) {
        forbid_slot(runtime, slot, use, allowed);
    }
    if (slot.scope == Scope::match) {
        return runtime.world->game.match;
    }
    if (slot.scope == Scope::player) {
        return row_of_player(runtime, owner);
    }
    if (slot.scope == Scope::bot) {
        if (owner != runtime.caller.self) {
            runtime.vm.raise("p." + slot.field.name +
                             " is in state.bot, and a bot has only its own");
        }
        return runtime.mind->memory;
    }
    return row_of_entity(runtime, slot.kind, owner);
}

Value entity_value(Runtime& runtime, const DeclaredField& field, EntityId id) {
    if (runtime.is_predicted()) {
        // A client may not know the entity, and so not its kind.
        runtime.forbid("reading " + field.name + ", which is an entity,", Realms::unpredicted);
    }
    const std::optional<EntityPlace> place = find_entity(runtime.world->game, id);
    return place ? Value{Handle{runtime.kinds[place->kind].type, 0, id}} : Value{};
}

Value read_item(Runtime& runtime, const DeclaredField& field, ConstRow words) {
    switch (field.type) {
        case DeclaredType::integer:
            return static_cast<std::int32_t>(words[0]);
        case DeclaredType::number:
            return real_in(words);
        case DeclaredType::boolean:
            return words[0] != 0;
        case DeclaredType::vec3:
            return runtime.vm.vec3(vec3_in(words));
        case DeclaredType::text:
            return runtime.vm.text(text_in(words));
        case DeclaredType::player:
            return runtime.player_value(words[0]);
        case DeclaredType::entity:
            break;
    }
    return entity_value(runtime, field, words[0]);
}

void write_text(Runtime& runtime, const DeclaredField& field, Value value, Row words) {
    const std::string_view text = runtime.vm.to_text(value, field.name);
    if (text.size() > field.text_bytes) {
        runtime.vm.raise(field.name + " holds at most " + quantity(field.text_bytes, "byte") +
                         ", and this text has " + std::to_string(text.size()) +
                         "; raise its `length`");
    }
    runtime.vm.charge(static_cast<std::int64_t>(text.size() + words.size()));
    if (!utf8::is_valid(text)) {
        runtime.vm.raise(field.name + " must be UTF-8 text");
    }
    put_text(text, words);
}

}  // namespace

Row row_of_entity(Runtime& runtime, std::uint32_t kind, EntityId id) {
    Rows& rows = runtime.world->game.entities[kind];
    const std::optional<std::size_t> index = rows.index_of(id);
    if (!index) {
        runtime.vm.raise(runtime.declared.kinds[kind].name + " " + std::to_string(id) +
                         " has been removed");
    }
    return rows[*index];
}

std::optional<std::uint32_t> kind_of(const Runtime& runtime, Value value) {
    for (std::uint32_t kind = 0; kind < runtime.kinds.size(); ++kind) {
        if (value.is_handle(runtime.kinds[kind].type)) {
            return kind;
        }
    }
    return std::nullopt;
}

void write_item(Runtime& runtime, const DeclaredField& field, Value value, Row words) {
    Vm& vm = runtime.vm;
    switch (field.type) {
        case DeclaredType::integer:
            words[0] =
                static_cast<std::uint32_t>(to_whole(vm, value, field.name, INT32_MIN, INT32_MAX));
            return;
        case DeclaredType::number:
            put_real(to_float(vm, value, field.name), words);
            return;
        case DeclaredType::boolean:
            words[0] = to_flag(vm, value, field.name, false) ? 1 : 0;
            return;
        case DeclaredType::vec3:
            put_vec3(vm.to_vec3(value, field.name), words);
            return;
        case DeclaredType::text:
            write_text(runtime, field, value, words);
            return;
        case DeclaredType::player:
            words[0] = runtime.optional_player(value, field.name);
            return;
        case DeclaredType::entity:
            break;
    }
    if (!value.is_nil() && !kind_of(runtime, value)) {
        vm.refuse(value, field.name, "an entity or nil");
    }
    words[0] = value.is_nil() ? 0 : value.handle().id;
}

std::int64_t list_length(Runtime& runtime, Value list) {
    return list.is_table() ? runtime.vm.length(list)
                           : runtime.slots[list.handle().part].field.count;
}

Value list_item(Runtime& runtime, Value list, std::int64_t index) {
    if (list.is_table()) {
        return runtime.vm.get(list, Value{index});
    }
    const Slot& slot = runtime.slots[list.handle().part];
    const Row row = row_of(runtime, slot, list.handle().id, Use::read);
    return read_item(runtime, slot.field,
                     slot.field.in(row, static_cast<std::uint32_t>(index - 1)));
}

void write_field(Runtime& runtime, const DeclaredField& field, Value value, Row row) {
    if (field.count == 0) {
        write_item(runtime, field, value, field.in(row));
        return;
    }
    const bool is_list = value.is_table() || value.is_handle(runtime.types.array);
    const std::int64_t length = is_list ? list_length(runtime, value) : 0;
    if (!is_list || length > field.count) {
        runtime.vm.refuse(value, field.name, "a list of at most " + quantity(field.count, "item"));
    }
    runtime.vm.charge(4 * length + field.words() / 4);
    for (std::uint32_t i = 0; i < field.count; ++i) {
        if (i < length) {
            write_item(runtime, field, list_item(runtime, value, i + 1), field.in(row, i));
        } else {
            std::ranges::fill(field.in(row, i), 0);
        }
    }
}

Value read_slot(Runtime& runtime, std::size_t slot, std::uint32_t owner) {
    const Slot& found = runtime.slots[slot];
    if (found.field.count > 0) {
        return Handle{runtime.types.array, static_cast<std::uint16_t>(slot), owner};
    }
    return read_item(runtime, found.field,
                     found.field.in(row_of(runtime, found, owner, Use::read)));
}

void write_slot(Runtime& runtime, std::size_t slot, std::uint32_t owner, Value value) {
    const Slot& found = runtime.slots[slot];
    write_field(runtime, found.field, value, row_of(runtime, found, owner, Use::write));
}

std::uint16_t add_array_type(Runtime& runtime) {
    return runtime.vm.add_type(
        {.name = "array",
         .length = [&runtime](Handle self) { return static_cast<int>(list_length(runtime, self)); },
         .get_at = [&runtime](Handle self,
                              int index) { return list_item(runtime, self, index + 1); },
         .set_at =
             [&runtime](Handle self, int index, Value value) {
                 const Slot& slot = runtime.slots[self.part];
                 const Row row = row_of(runtime, slot, self.id, Use::write);
                 write_item(runtime, slot.field, value,
                            slot.field.in(row, static_cast<std::uint32_t>(index)));
             }});
}

Row new_row(const Layout& layout, RowSpace& space) {
    std::ranges::copy(layout.defaults, space.begin());
    return Row{space}.first(layout.width());
}

void write_named(Runtime& runtime, const Layout& layout, std::string_view name, Value value,
                 Row row, std::string_view what) {
    runtime.vm.charge(static_cast<std::int64_t>(layout.fields.size()));
    const DeclaredField* field = layout.find(name);
    if (field == nullptr) {
        runtime.vm.raise(std::string{what} + " has no " +
                         unknown_name("field", name, names_in(layout.fields)));
    }
    write_field(runtime, *field, value, row);
}

void write_row(Runtime& runtime, const Layout& layout, Value table, Row row,
               std::string_view what) {
    for_each_key(runtime.vm, table, what, [&](std::string_view name, Value value) {
        write_named(runtime, layout, name, value, row, what);
    });
}

Value read_row(Runtime& runtime, const Layout& layout, ConstRow row) {
    Vm& vm = runtime.vm;
    const Value table = vm.table(0, static_cast<int>(layout.fields.size()));
    for (const DeclaredField& field : layout.fields) {
        const Value value =
            field.count == 0 ? read_item(runtime, field, field.in(row)) : vm.table();
        for (std::uint32_t i = 0; i < field.count; ++i) {
            vm.set(value, Value{i + 1}, read_item(runtime, field, field.in(row, i)));
        }
        vm.set(table, field.name, value);
    }
    return table;
}

}  // namespace footfall::script
