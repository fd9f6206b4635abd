#include "tests/golden/verifier/toy_host.hpp"

namespace footfall::script {
namespace {

enum ThingField { id_field, health_field, position_field, scores_field };

}  // namespace

ToyHost::ToyHost()
    : vm{{.print = [this](std::string_view line) { (printed += line) += '\n'; },
          .state_advice = "declare it as state"}} {
    add_things();
    add_functions();
}

void ToyHost::add_things() {
    const auto of = [this](Handle handle) -> Thing& { return things[handle.id % things.size()]; };
    const std::uint16_t scores = vm.add_type({
        .name = "scores",
        .length = [](Handle) { return 3; },
        .get_at = [of](Handle handle, int index) { return of(handle).scores.at(index); },
        .set_at =
            [of, this](Handle handle, int index, Value value) {
                of(handle).scores.at(index) = vm.to_integer(value, "a score");
            },
    });
    const auto get = [=, this](Handle handle, int field) -> Value {
        switch (field) {
            case id_field:
                return handle.id;
            case health_field:
                return of(handle).health;
            case position_field:
                return vm.vec3(of(handle).position);
            default:
                return Handle{scores, 0, handle.id};
        }
    };
    const auto set = [of, this](Handle handle, int field, Value value) {
        if (field == health_field) {
            of(handle).health = vm.to_integer(value, "health");
        } else {
            of(handle).position = vm.to_vec3(value, "position");
        }
    };
    thing_type = vm.add_type({.name = "thing", .advice = "declare it", .get = get, .set = set});
    vm.add_field(thing_type, "id", id_field, Access::read);
    vm.add_field(thing_type, "health", health_field);
    vm.add_field(thing_type, "position", position_field);
    vm.add_field(thing_type, "scores", scores_field, Access::read);
    vm.add_method(thing_type, "heal", [of, this](Call& call) {
        Thing& thing = of(call.handle(0, thing_type));
        return thing.health = thing.health % 1000 + call.integer(1) % 1000;
    });
}

void ToyHost::add_functions() {
    const auto define = [this](std::string_view name, HostFunction body) {
        vm.set(vm.globals(), name, vm.function(name, std::move(body)));
    };
    define("thing", [this](Call& call) {
        return Handle{thing_type, 0, static_cast<std::uint32_t>(call.integer(0))};
    });
    const Value next_thing = vm.function("things", [this](Call& call) -> Value {
        const std::uint32_t id = call[1].is_nil() ? 1 : call.handle(1, thing_type).id + 1;
        return id <= call.bound(0).integer() ? Handle{thing_type, 0, id} : Value{};
    });
    define("things", [=, this](Call& call) { return vm.bind(next_thing, {call.integer(0)}); });
    define("nested", [this](Call& call) {
        Value result;
        const Outcome outcome = vm.run(call.integer(1), [&] { result = vm.call(call[0]); });
        call.also_return(outcome.ok ? result : vm.text(vm.error().message));
        return outcome.ok;
    });
}

Result<> ToyHost::load(std::string_view source, std::int64_t budget) {
    return vm.load(std::array{SourceFile{"main.lua", source}}, "main.lua", budget);
}

ToyHost::Report ToyHost::call(std::string_view name, std::int64_t budget) {
    const Value function = vm.get(vm.globals(), name);
    std::string text;
    const Outcome outcome = vm.run(budget, [&] { text = vm.to_display(vm.call(function)); });
    return {outcome.ok ? text : to_string(vm.error()), outcome.instructions};
}

}  // namespace footfall::script
