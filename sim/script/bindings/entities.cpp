// Kinds of entity, and their entities. A kind's function has the kind as its bound value.

#include <algorithm>

#include "sim/script/arguments.hpp"
#include "sim/script/fields.hpp"

namespace footfall::script {
namespace {

std::uint32_t bound_kind(const Call& call) {
    return call.bound(0).handle().id;
}

Rows& rows_of(Runtime& runtime, std::uint32_t kind) {
    return runtime.world->game.entities[kind];
}

/// The first entity after the one that the loop had last, if `accepts` takes its row. The second
/// bound value is the newest id when the loop began.
Value next_entity(Runtime& runtime, const Call& call, auto accepts) {
    const std::uint32_t kind = bound_kind(call);
    const Rows& rows = rows_of(runtime, kind);
    const EntityId after = call[1].is_handle() ? call[1].handle().id : 0;
    const std::int64_t newest = call.bound(1).integer();
    for (auto id = std::ranges::upper_bound(rows.ids, after); id != rows.ids.end() && *id <= newest;
         ++id) {
        runtime.vm.charge(1);
        if (accepts(rows[static_cast<std::size_t>(id - rows.ids.begin())])) {
            return Handle{runtime.kinds[kind].type, 0, *id};
        }
    }
    return {};
}

}  // namespace

void add_entity_iterators(Runtime& runtime) {
    runtime.iterators.entities = runtime.vm.function("Kind.all", [&runtime](Call& call) {
        return next_entity(runtime, call, [](ConstRow) { return true; });
    });
    runtime.iterators.near_entities = runtime.vm.function("Kind.near", [&runtime](Call& call) {
        const Vec3 centre = call.bound(2).vec3();
        const auto radius = static_cast<float>(call.bound(3).number());
        return next_entity(runtime, call, [&](ConstRow row) {
            return length_squared(vec3_in(row) - centre) <= square(radius);
        });
    });
}

Value kind_spawn(Runtime& runtime, Call& call) {
    const std::uint32_t kind = bound_kind(call);
    const EntityKind& declared = runtime.declared.kinds[kind];
    GameState& game = runtime.world->game;
    runtime.vm.charge(50 + declared.layout.width());
    RowSpace space;
    const Row row = new_row(declared.layout, space);
    write_row(runtime, declared.layout, call[0], row, declared.name);
    if (entity_count(game) >= max_entities || game.last_entity_id == UINT32_MAX) {
        runtime.vm.raise("a match may have at most " + std::to_string(max_entities) + " entities");
    }
    game.entities[kind].put(++game.last_entity_id, row);
    return Handle{runtime.kinds[kind].type, 0, game.last_entity_id};
}

Value kind_all(Runtime& runtime, Call& call) {
    return runtime.vm.bind(runtime.iterators.entities,
                           {call.bound(0), runtime.world->game.last_entity_id});
}

Value kind_near(Runtime& runtime, Call& call) {
    to_place(runtime.vm, call[0], "the position of Kind.near");
    const float radius = to_distance(runtime.vm, call[1], "the radius of Kind.near");
    return runtime.vm.bind(runtime.iterators.near_entities,
                           {call.bound(0), runtime.world->game.last_entity_id, call[0], radius});
}

Value kind_count(Runtime& runtime, Call& call) {
    return rows_of(runtime, bound_kind(call)).size();
}

Value get_entity_id(Runtime& /*runtime*/, Handle self) {
    return self.id;
}

Value get_entity_kind(Runtime& runtime, Handle self) {
    return runtime.vm.text(runtime.declared.kinds[*kind_of(runtime, self)].name);
}

Value get_entity_exists(Runtime& runtime, Handle self) {
    return rows_of(runtime, *kind_of(runtime, self)).index_of(self.id).has_value();
}

Value entity_remove(Runtime& runtime, Call& call) {
    const std::optional<std::uint32_t> kind = kind_of(runtime, call[0]);
    if (!kind) {
        runtime.vm.refuse(call[0], "the value before the colon of entity:remove", "an entity");
    }
    Rows& rows = rows_of(runtime, *kind);
    runtime.vm.charge(20 + static_cast<std::int64_t>(rows.words.size()) / 256);
    runtime.references_dangle = rows.remove(call[0].handle().id) || runtime.references_dangle;
    return {};
}

}  // namespace footfall::script
