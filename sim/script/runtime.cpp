#include "sim/script/runtime.hpp"

#include "sim/script/fields.hpp"

namespace footfall::script {
namespace {

void require_realm(Runtime& runtime, const Binding& binding, Realms allowed, bool writing = false) {
    if (!includes(allowed, runtime.caller.realm)) {
        runtime.forbid((writing ? "a write to " : "") + written_name(binding), allowed);
    }
}

HostFunction checked_call(Runtime& runtime, const Binding& binding) {
    return [&runtime, &binding](Call& call) {
        require_realm(runtime, binding, binding.where);
        return binding.call(runtime, call);
    };
}

Value& hook_in(Runtime& runtime, Handle owner, std::size_t number) {
    return static_cast<Hook>(number) == Hook::kind_touch ? runtime.kinds[owner.id].touch
                                                         : runtime.functions[number];
}

Value get_member(Runtime& runtime, std::span<const Binding> list, Handle self, std::size_t number) {
    if (number >= list.size()) {
        return read_slot(runtime, number - list.size(), self.id);
    }
    const Binding& binding = list[number];
    if (binding.get != nullptr) {
        require_realm(runtime, binding, binding.where);
        return binding.get(runtime, self);
    }
    // A kind's functions are called with a dot, so each carries its kind.
    return binding.kind == BindingKind::hook ? hook_in(runtime, self, number)
                                             : runtime.vm.bind(runtime.functions[number], {self});
}

void set_member(Runtime& runtime, std::span<const Binding> list, Handle self, std::size_t number,
                Value value) {
    if (number >= list.size()) {
        write_slot(runtime, number - list.size(), self.id, value);
        return;
    }
    const Binding& binding = list[number];
    require_realm(runtime, binding, binding.where_written, true);
    if (binding.set != nullptr) {
        binding.set(runtime, self, value);
    } else if (static_cast<Hook>(number) == Hook::kind_touch &&
               runtime.declared.kinds[self.id].radius == 0) {
        runtime.vm.raise(
            "a touch hook needs a radius: give state.entity a third argument, such as { radius = "
            "0.5 }");
    } else if (value.is_function() || value.is_nil()) {
        hook_in(runtime, self, number) = value;
    } else {
        runtime.vm.refuse(value, written_name(binding), "a function");
    }
}

std::uint16_t add_object_type(Runtime& runtime, std::string name, std::string advice = {}) {
    return runtime.vm.add_type(
        {.name = std::move(name),
         .advice = std::move(advice),
         .get =
             [&runtime, list = bindings()](Handle self, int number) {
                 return get_member(runtime, list, self, static_cast<std::size_t>(number));
             },
         .set =
             [&runtime, list = bindings()](Handle self, int number, Value value) {
                 set_member(runtime, list, self, static_cast<std::size_t>(number), value);
             }});
}

/// A name that the type already has, from a declaration, keeps its meaning.
void add_members(Runtime& runtime, std::uint16_t type, Owner owner) {
    for (std::size_t i = 0; i < bindings().size(); ++i) {
        const Binding& binding = bindings()[i];
        if (binding.owner != owner) {
            continue;
        }
        if (binding.kind == BindingKind::method) {
            runtime.vm.add_method(type, binding.name, checked_call(runtime, binding));
            continue;
        }
        if (binding.kind == BindingKind::function) {
            runtime.functions[i] =
                runtime.vm.function(written_name(binding), checked_call(runtime, binding));
        }
        const bool writable = binding.where_written != Realms::nowhere;
        const std::size_t advice = binding.sentence.find(". To change it");
        runtime.vm.add_field(type, binding.name, static_cast<int>(i),
                             writable ? Access::read_write : Access::read,
                             binding.sentence.substr(std::min(advice, binding.sentence.size())));
    }
}

std::uint16_t add_whole_type(Runtime& runtime, std::string_view name, Owner owner) {
    const std::uint16_t type = add_object_type(runtime, std::string{name});
    add_members(runtime, type, owner);
    return type;
}

void add_functions(Runtime& runtime, Value table, Owner owner) {
    for (const Binding& binding : bindings()) {
        if (binding.owner == owner && binding.call != nullptr) {
            runtime.vm.set(
                table, binding.name,
                runtime.vm.function(written_name(binding), checked_call(runtime, binding)));
        }
    }
}

std::string list_of_hooks(Owner owner) {
    std::string list;
    for (const Binding& binding : bindings()) {
        if (binding.owner == owner) {
            list.append(list.empty() ? "its hooks are " : ", ").append(binding.name);
        }
    }
    return list;
}

void add_globals(Runtime& runtime) {
    Vm& vm = runtime.vm;
    for (const OwnerEntry& entry : owners()) {
        if (entry.form == OwnerForm::library) {
            add_functions(runtime, vm.library(entry.name), entry.owner);
        } else if (entry.form == OwnerForm::globals) {
            add_functions(runtime, vm.globals(), entry.owner);
        } else if (entry.form == OwnerForm::hooks) {
            const std::uint16_t type =
                add_object_type(runtime, std::string{entry.name}, list_of_hooks(entry.owner));
            add_members(runtime, type, entry.owner);
            vm.set(vm.globals(), entry.name, Handle{type});
        }
    }
    vm.set(vm.get(vm.globals(), "math"), "random", vm.get(vm.globals(), "random"));
}

std::uint16_t add_buttons_type(Runtime& runtime) {
    const std::uint16_t type = runtime.vm.add_type(
        {.name = "input",
         .advice = "declare a button with button \"name\"",
         .get = [&runtime](Handle self, int button) -> Value {
             const Command command = runtime.command_of(runtime.player(self));
             const auto which = static_cast<Button>(button);
             return self.part == 1 ? command.presses(which) : command.holds(which);
         }});
    for (std::size_t i = 0; i < button_names.size(); ++i) {
        runtime.vm.add_field(type, button_names.at(i), static_cast<int>(i), Access::read);
    }
    return type;
}

std::string_view reason_against(Realm realm, Realms allowed) {
    if (allowed == Realms::at_load) {
        return "works only as the script loads, outside any hook";
    }
    if (realm == Realm::loading) {
        return "works only inside a hook, since there is no match yet as the script loads";
    }
    if (allowed == Realms::in_think) {
        return "works only in bots.think";
    }
    if (allowed == Realms::in_moves) {
        return "works only in the functions of a move";
    }
    if (realm == Realm::think) {
        return "does not work in bots.think, which runs outside the tick and cannot change the "
               "world";
    }
    if (allowed == Realms::outside_moves) {
        return "does not work in a move; do it in a predicted hook";
    }
    return "does not work in a predicted hook or a move, which may change only their own player "
           "and read only what its client knows; do it in a hook of `on`";
}

}  // namespace

int field_number(std::size_t slot) {
    return static_cast<int>(bindings().size() + slot);
}

std::uint16_t add_entity_type(Runtime& runtime, const std::string& name) {
    return add_object_type(runtime, name, "declare it in state.entity");
}

Runtime::Runtime(const Scene& played_scene)
    : scene{played_scene},
      names{*scene.level},
      vm{{.print =
              [this](std::string_view line) {
                  if (output.printed.size() < max_printed_lines) {
                      output.printed.emplace_back(line);
                  }
              },
          .state_advice = "declare what changes in state.match, state.player or state.entity",
          .on_line = scene.script ? scene.script->watch_lines : nullptr}},
      functions(bindings().size()) {
    types = {.player = add_object_type(*this, "player", "declare it in state.player"),
             .match = add_object_type(*this, "match", "declare it in state.match"),
             .array = add_array_type(*this),
             .input = add_whole_type(*this, "input", Owner::input),
             .buttons = add_buttons_type(*this),
             .kind = add_whole_type(*this, "kind", Owner::kind),
             .marker = add_whole_type(*this, "marker", Owner::marker),
             .platform = add_whole_type(*this, "platform", Owner::platform),
             .prop = add_whole_type(*this, "prop", Owner::prop)};
    add_globals(*this);
    add_player_iterators(*this);
    add_entity_iterators(*this);
}

Result<> Runtime::load(const ScriptFiles& files) {
    std::vector<SourceFile> sources;
    for (const ScriptFile& file : files) {
        sources.push_back({file.name, file.text});
    }
    if (Result<> loaded = vm.load(sources, files.front().name); !loaded) {
        return loaded;
    }
    for (const LateName& name : late_names) {
        if (const Result<> resolved = name.resolve(); !resolved) {
            return fail(to_string(ScriptError{name.where, resolved.error().message}));
        }
    }
    // After the script's own fields, so that a member which Footfall gains breaks no game.
    add_members(*this, types.player, Owner::player);
    for (const KindRules& kind : kinds) {
        add_members(*this, kind.type, Owner::entity);
    }
    declared.thinks = !hook(Hook::bots_think).is_nil();
    return {};
}

void Runtime::forbid(std::string_view name, Realms allowed) {
    vm.raise(std::string{name} + " " + std::string{reason_against(caller.realm, allowed)});
}

Player& Runtime::player(Handle handle) {
    if (is_predicted() && handle.id != caller.self) {
        forbid("using another player", Realms::unpredicted);
    }
    Player* found = find_player(*world, handle.id);
    if (found == nullptr) {
        vm.raise("player " + std::to_string(handle.id) + " has left");
    }
    return *found;
}

Player& Runtime::player(const Call& call, int argument) {
    return player(call.handle(argument, types.player));
}

Value Runtime::player_value(PlayerId id) const {
    // A client may not have been sent the player, but it is sent no reference to one that is gone.
    const bool present = id != 0 && (is_predicted() || find_player(*world, id) != nullptr);
    return present ? Value{Handle{types.player, 0, id}} : Value{};
}

PlayerId Runtime::optional_player(Value value, std::string_view what) {
    return value.is_nil() ? 0 : vm.to_handle(value, types.player, what).id;
}

Command Runtime::command_of(const Player& player) const {
    return scratch->command_of(*world, index_of(player));
}

}  // namespace footfall::script
