#include "tests/golden/verifier/random_script.hpp"

#include <algorithm>
#include <vector>

#include "sim/math/random.hpp"
#include "sim/script/api.hpp"

namespace footfall::test {
namespace {

using script::Binding;
using script::BindingKind;
using script::Owner;
using script::Realm;

constexpr std::string_view random_script_declarations = R"(
local m = state.match { n = "int", x = "number", v = "vec3", who = "player", what = "entity",
  list = { "player", count = 3 }, note = { "text", length = 8, visible = "server" } }
state.player { n = "int", friend = "player", trail = { "vec3", count = 2, visible = "owner" } }
state.bot { idea = "entity" }
local Box = state.entity("box", { owner = "player", next = "entity" }, { radius = 3 })
local boom = event("boom", { by = "player", at = "vec3" })
message("say", { to = "player", text = "text" })
button "dash"
class("big", { ["capsule.radius"] = 0.6, ["capsule.height"] = 2.6, ["combat.health"] = 30 })
class("small", { ["capsule.radius"] = 0.15, ["capsule.height"] = 0.8, ["combat.respawn"] = 0 })
weapon("rifle", { kind = "hitscan", windup = 0, cooldown = 0.1, splash_radius = 3, splash_damage = 20 })
weapon("axe", { kind = "melee", range = 4, arc = 360, windup = 0, cooldown = 0.1, combo = "rifle", combo_window = 1 })
local function other() for q in players.all() do if random(3) == 1 then return q end end return players.all()() end
local function box() return Box.all()() or Box.spawn() end
)";

/// What may stand for a parameter of this name, or else of this type. Bars part the choices.
constexpr auto choices_by_word = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"volume", "'trigger_a'|'trigger_b'"},
    {"weapon", "'weapon1'|'weapon2'|'rifle'|'axe'"},
    {"move", "'run'|'jump'|'roll'|'crouch'|'ladder'|'ledge_hang'|'grab'|'grabbed'|'first'"},
    {"state", "'first'|'second'|'stand'|'idle'|'crouch'|'jump'|'fall'|'land'|'slide'|'roll'|'hit'"},
    {"button", "'dash'|'jump'|'attack'"},
    {"class", "'big'|'small'|nil"},
    {"key", "'jump.gravity'|'rifle.damage'|'surface.ice.speed'"},
    {"prefix", "'lap'|''|'c'"},
    {"marker", "'home'|'trigger_a'|'lap1'"},
    {"platform", "'door'|1"},
    {"prop", "'crate'|1"},
    {"has", "'door'|'none'"},
    {"add", "{}|{ position = p.position, class = 'big' }|{ team = 1, yaw = 1e8, friend = p }"},
    {"spawn",
     "{ position = p.position, owner = p }|{ next = m.what, yaw = 1e30 }|{ position = vec3(1e38, "
     "0, 0) }"},
    {"result", "{ p, box(), m.list, { a = p.position } }|{}"},
    {"options",
     "{ attacker = p }|{ radius = 2, solids = false }|{ radius = 0.5, players = false }"},
    {"vec3",
     "p.position|p.forward * 9|p.position + vec3(0.1, 1, 0)|vec3(0, 0, 0)|vec3(10, 0, 0)|"
     "vec3(30, 1, 0)|vec3(-30, 0.5, 0)|vec3(52, 1, 0.4)|vec3(0, 12, 0)|vec3(0, -300, 0)|"
     "vec3(7e4, 7e4, -7e4)|vec3(3e38, -3e38, 3e38)|vec3(1e-40, 0, 1e-40)"},
    {"number", "0|1|0.5|4|45|100|-1|1e-40|3e38"},
    {"integer", "1|2|1|2|0|255|-1|math.maxinteger"},
    {"boolean", "true|false"},
    {"Player", "p|other()|p.friend"},
    {"anything",
     "nil|0/0|'text'|{}|print|p|Box|m.list|1.5|true|vec3(1, 2, 3)|level.marker('home')"},
    {"own field",
     "p.n = p.n + 1|p.friend = p|p.trail[random(2)] = p.velocity|boom { by = p }|"
     "print(p.n, p.friend, p.trail[1])"},
    {"any field",
     "m.who, m.what = other(), box()|m.list = { other(), nil, p }|p.friend = other()|"
     "m.x, m.v, m.note = random(), p.position, 'abc'|box().next = m.what|"
     "box().position = p.position|boom({ at = m.v }, other())|"
     "print(m.who, m.what, m.list[1], box().next, box().owner)"},
    {"place",
     "nil|level.marker('home')|level.marker('trigger_b')|box()|vec3(30, 0, 0)|vec3(0, -9, 0)"},
});

/// Each statement is on its own, so that their order, and so that of the choices, is fixed.
class ScriptWriter {
public:
    explicit ScriptWriter(std::span<const std::uint8_t> choices) : choices_{choices} {}

    std::string script() {
        text_ = random_script_declarations;
        for (const Binding& hook : script::bindings()) {
            if (hook.kind == BindingKind::hook && below(4) != 0) {
                write_hook(hook);
            }
        }
        write_move("first", "button = 'dash', duration = 0.3");
        write_move("second", "button = 'jump', height = 0.5, gravity = 0.1, free = true");
        return text_;
    }

private:
    std::size_t below(std::size_t count) {
        const std::size_t choice = choices_.empty() ? 0 : choices_.front();
        choices_ = choices_.subspan(choices_.empty() ? 0 : 1);
        return choice % count;
    }

    /// Writes one of the choices for a word. False if it has none.
    bool write_choice(std::string_view word) {
        const auto found =
            std::ranges::find(choices_by_word, word, &decltype(choices_by_word)::value_type::first);
        if (found == choices_by_word.end()) {
            return false;
        }
        std::string_view list = found->second;
        for (std::size_t skipped = below(std::ranges::count(list, '|') + 1); skipped > 0;
             --skipped) {
            list.remove_prefix(list.find('|') + 1);
        }
        text_ += list.substr(0, list.find('|'));
        return true;
    }

    void write_value(const Binding& binding, std::string_view name, std::string_view type) {
        const bool known =
            below(40) != 1 && (write_choice(name) || write_choice(type.substr(0, type.find('?'))) ||
                               write_choice(binding.name));
        if (!known) {
            write_choice("anything");
        }
    }

    void write_arguments(const Binding& binding) {
        text_ += "(";
        for (std::string_view rest = binding.parameters;
             rest.find(':') != std::string_view::npos;) {
            const std::string_view name = rest.substr(0, rest.find(':'));
            if (name.ends_with('?') && below(4) == 1) {
                break;
            }
            text_ += text_.ends_with('(') ? "" : ", ";
            rest.remove_prefix(name.size() + 2);
            const std::size_t end = std::min(rest.find(", "), rest.size());
            write_value(binding, name.substr(0, name.find('?')), rest.substr(0, end));
            rest.remove_prefix(std::min(end + 2, rest.size()));
        }
        text_ += ")";
    }

    void write_name(const Binding& binding, Realm realm) {
        constexpr auto holders = std::to_array<std::pair<Owner, std::string_view>>(
            {{Owner::player, "p"},
             {Owner::input, "p.input"},
             {Owner::kind, "Box"},
             {Owner::entity, "box()"},
             {Owner::marker, "level.marker('home')"},
             {Owner::platform, "level.platform(1)"},
             {Owner::prop, "level.prop(1)"},
             {Owner::vector, "p.velocity"}});
        const auto holder =
            std::ranges::find(holders, binding.owner, &std::pair<Owner, std::string_view>::first);
        if (holder == holders.end()) {
            text_ += script::written_name(binding);
            return;
        }
        const bool another =
            binding.owner == Owner::player && realm == Realm::server && below(3) == 1;
        text_ += another ? "other()" : holder->second;
        text_ += binding.kind == BindingKind::method ? ":" : ".";
        text_ += binding.name;
    }

    /// Actions come up thrice as often as the rest. Now and then it is one that is not allowed.
    const Binding& choose_binding(Realm realm) {
        const bool any = below(40) == 1;
        std::vector<const Binding*> fitting;
        for (const Binding& binding : script::bindings()) {
            const auto form = script::owners()[static_cast<std::size_t>(binding.owner)].form;
            if (binding.kind != BindingKind::hook && form != script::OwnerForm::table &&
                (any || includes(binding.where, realm))) {
                fitting.insert(fitting.end(),
                               binding.type.empty() || binding.set != nullptr ? 3 : 1, &binding);
            }
        }
        return *fitting[below(fitting.size())];
    }

    // NOLINTNEXTLINE(misc-no-recursion): each level uses up a choice.
    void write_statement(Realm realm) {
        if (realm != Realm::think && below(6) == 1) {
            write_choice(realm == Realm::server && below(2) == 1 ? "any field" : "own field");
            text_ += ";\n";
            return;
        }
        const Binding& binding = choose_binding(realm);
        const bool loops = binding.type.starts_with("fun()");
        const bool writes = binding.set != nullptr && includes(binding.where_written, realm);
        text_ += loops ? "for it in " : writes ? "" : "print(";
        write_name(binding, realm);
        if (writes) {
            text_ += " = ";
            write_value(binding, binding.name, binding.type);
        } else if (binding.kind != BindingKind::field) {
            write_arguments(binding);
        }
        if (loops) {
            text_ += binding.owner == Owner::kind ? " do print(it)\n" : " do local p = it\n";
            write_statement(realm);
        }
        text_ += loops ? "end;\n" : writes ? ";\n" : ");\n";
    }

    /// A statement that fails stops the rest, so there are several runs of them to choose from.
    void write_body(Realm realm) {
        text_ += "local turn = random(5)\n";
        for (int turn = 1; turn <= 3; ++turn) {
            text_ += "if turn == " + std::to_string(turn) + " then\n";
            for (std::size_t left = below(4); left > 0; --left) {
                write_statement(realm);
            }
            text_ += "end\n";
        }
    }

    void write_hook(const Binding& hook) {
        text_ += "function ";
        text_ += hook.owner == Owner::kind ? "Box.touch" : script::written_name(hook);
        text_ += hook.owner == Owner::kind ? "(_, p)\n" : "(p)\n";
        if (hook.owner == Owner::on && !hook.parameters.starts_with("p: Player,") &&
            hook.name != "spawn") {
            text_ += "p = other() or npcs.add()\n";
        }
        write_body(hook.owner == Owner::predicted ? Realm::predicted
                   : hook.owner == Owner::bots    ? Realm::think
                                                  : Realm::server);
        if (!hook.type.empty()) {
            text_ += "return ";
            write_choice(hook.name == "spawn"    ? "place"
                         : hook.name == "damage" ? "number"
                                                 : "boolean");
        }
        text_ += " end\n";
    }

    void write_move(const std::string& name, std::string_view keys) {
        constexpr std::array parents{"none", "ground", "air"};
        text_ += "move('" + name + "', { parent = '" + parents.at(below(parents.size())) + "', ";
        text_ += keys;
        for (const std::string step : {"starts", "enter", "update", "review", "leave"}) {
            text_ += ", " + step + " = function(p)\n";
            write_body(Realm::move);
            text_ += "if random(6) == 1 then return ";
            write_choice("state");
            text_ += " end end";
        }
        text_ += " })\n";
    }

    std::span<const std::uint8_t> choices_;
    std::string text_;
};

}  // namespace

std::string random_script(std::span<const std::uint8_t> choices) {
    return ScriptWriter{choices}.script();
}

std::string random_script(std::uint64_t seed) {
    Random random{seed};
    std::vector<std::uint8_t> choices(2048);
    std::ranges::generate(choices, [&] { return static_cast<std::uint8_t>(random.below(256)); });
    return random_script(choices);
}

}  // namespace footfall::test
