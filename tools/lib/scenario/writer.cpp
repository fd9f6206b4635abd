#include "tools/lib/scenario/writer.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/lib/io/guard.hpp"
#include "tools/lib/io/text.hpp"
#include "tools/lib/io/toml/toml.hpp"

namespace footfall::scenario {
namespace {

using Pieces = std::vector<std::string>;

/// Every escape of JSON is one of TOML too.
std::string toml_string(std::string_view text) {
    return io::json_string(text);
}

std::string toml_key(std::string_view name) {
    constexpr std::string_view bare =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    return !name.empty() && name.find_first_not_of(bare) == std::string_view::npos
               ? std::string{name}
               : toml_string(name);
}

std::string dotted_key(std::string_view name) {
    const std::size_t dot = name.find('.');
    return dot == std::string_view::npos
               ? toml_key(name)
               : toml_key(name.substr(0, dot)) + '.' + dotted_key(name.substr(dot + 1));
}

/// The sums turn -0 into 0.
template <class Real, std::size_t Count>
std::string toml_numbers(std::array<Real, Count> numbers) {
    for (Real& number : numbers) {
        number += 0;
    }
    return fmt::format("[{}]", fmt::join(numbers, ", "));
}

/// A script can tell 1 from 1.0 in its parameters, and an expectation cannot.
enum class Reals : std::uint8_t { marked, plain };

std::string toml_value(const Value& value, Reals reals);

struct ValueWriter {
    Reals reals;

    std::string operator()(std::monostate /*nil*/) const { return R"("none")"; }
    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(std::int64_t whole) const { return std::to_string(whole); }
    std::string operator()(const std::string& text) const { return toml_string(text); }
    std::string operator()(Vec3 at) const { return toml_numbers(std::array{at.x, at.y, at.z}); }

    std::string operator()(double real) const {
        const std::string text = fmt::format("{}", real);
        const bool looks_whole = text.find_first_not_of("-0123456789") == std::string::npos;
        return looks_whole && reals == Reals::marked ? text + ".0" : text;
    }

    std::string operator()(const List& list) const {
        Pieces items;
        for (const Value& item : list) {
            items.push_back(toml_value(item, reals));
        }
        return fmt::format("[{}]", fmt::join(items, ", "));
    }

    std::string operator()(const Table& table) const {
        Pieces members;
        for (const auto& [name, value] : table) {
            // To a script, a parameter that is nil is one that is not there.
            if (value != Value{} || reals == Reals::plain) {
                members.push_back(toml_key(name) + " = " + toml_value(value, reals));
            }
        }
        return members.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(members, ", "));
    }
};

std::string toml_value(const Value& value, Reals reals) {
    return std::visit(ValueWriter{reals}, value.data);
}

std::string toml_buttons(std::uint32_t bits, const Declarations& declared) {
    Pieces names;
    for (unsigned i = 0; i < max_buttons; ++i) {
        const std::string_view name = name_of(static_cast<Button>(i), declared);
        if ((bits >> i & 1U) != 0 && !name.empty()) {
            names.push_back(toml_string(name));
        }
    }
    return fmt::format("[{}]", fmt::join(names, ", "));
}

std::string toml_seed(std::uint64_t seed) {
    return seed > INT64_MAX ? toml_string(std::to_string(seed)) : std::to_string(seed);
}

class ScenarioWriter {
public:
    explicit ScenarioWriter(const Scenario& scenario)
        : scenario_{scenario}, declared_{scenario.stage.scene.declared()} {}

    std::string text(const StagePlan& plan, std::string_view comment) {
        write_comment(comment);
        write_head(plan);
        write_tuning(plan.tuning);
        PlayerId next_id = 1;
        for (const Part& part : scenario_.parts) {
            write_part(part, next_id);
            next_id = part.id + part.count;
        }
        for (const PropPose& pose : scenario_.poses) {
            write_pose(pose);
        }
        for (const TimedMessage& timed : scenario_.messages) {
            write_message(timed);
        }
        for (const Expectation& expectation : scenario_.expectations) {
            write_expectation(expectation);
        }
        return std::move(text_);
    }

private:
    void put(std::string_view key, const auto& value) {
        text_ += fmt::format("{} = {}\n", key, value);
    }

    void put_if(bool is_needed, std::string_view key, const auto& value) {
        if (is_needed) {
            put(key, value);
        }
    }

    void put_table(std::string_view key, const Table& table, Reals reals) {
        put_if(!table.empty(), key, toml_value({table}, reals));
    }

    void write_comment(std::string_view comment) {
        text_ += io::scenario_mark;
        for (std::string_view start = " "; !comment.empty(); start = "\n# ") {
            const std::string_view line = comment.substr(0, comment.find('\n'));
            text_ += std::string{start} + io::printable(line);
            comment.remove_prefix(std::min(line.size() + 1, comment.size()));
        }
        text_ += '\n';
    }

    void write_head(const StagePlan& plan) {
        put_if(!plan.game.empty(), "game", toml_string(plan.game.generic_string()));
        put_if(!plan.level.path.empty(), "level", toml_string(plan.level.path.generic_string()));
        put_if(plan.level.scale != 1, "scale", plan.level.scale);
        put_if(plan.level.up == importer::UpAxis::z, "up", R"("z")");
        if (plan.tuning.rules) {
            put("rules", plan.tuning.rules->version());
        }
        put_if(plan.tick_rate != default_tick_rate, "tick_rate", plan.tick_rate);
        put_if(scenario_.first_tick != 0, "first_tick", scenario_.first_tick);
        put("ticks", scenario_.ticks);
        put_if(scenario_.seed != 1, "seed", toml_seed(scenario_.seed));
        if (scenario_.secret_seed) {
            put("secret_seed", toml_seed(*scenario_.secret_seed));
        }
        put_table("params", scenario_.params, Reals::marked);
        put_if(!scenario_.npcs_think, "npcs", R"("idle")");
    }

    void write_tuning(const tuning::TuningChanges& changes) {
        text_ += changes.preset.empty() && changes.settings.empty() ? "" : "\n[tuning]\n";
        put_if(!changes.preset.empty(), "preset", toml_string(changes.preset));
        for (const auto& [name, value] : changes.settings) {
            const TuningKey* key = find_tuning_key(name);
            if (key != nullptr && key->kind == KeyKind::flag) {
                put(dotted_key(name), value != 0);
            } else {
                put(dotted_key(name), static_cast<float>(value));
            }
        }
    }

    void write_part(const Part& part, PlayerId next_id) {
        text_ += "\n[[player]]\n";
        put_if(part.id != next_id, "id", part.id);
        put_if(part.count != 1, "count", part.count);
        put_if(part.join != scenario_.first_tick, "join", part.join);
        put_if(part.leave.has_value(), "leave", part.leave.value_or(0));
        put_table("params", part.params, Reals::marked);
        if (part.position) {
            put("position", toml_numbers(part.position->at));
        }
        put_if(part.yaw.has_value(), "yaw", part.yaw.value_or(0) + 0);
        if (part.bot) {
            put("bot", toml_string(bots::behavior_names.at(static_cast<std::size_t>(*part.bot))));
        }
        if (!part.input.empty()) {
            text_ += "input = [\n";
            std::ranges::for_each(part.input, [&](const InputChange& one) { write_change(one); });
            text_ += "]\n";
        }
    }

    void write_change(const InputChange& change) {
        text_ += fmt::format("  {{ tick = {}", change.tick);
        text_ += change.move ? ", move = " + toml_numbers(*change.move) : "";
        text_ += change.look ? ", look = " + toml_numbers(*change.look) : "";
        text_ += change.hold ? ", hold = " + toml_buttons(*change.hold, declared_) : "";
        text_ += change.press != 0 ? ", press = " + toml_buttons(change.press, declared_) : "";
        text_ += change.rewind ? fmt::format(", rewind = {}", *change.rewind) : "";
        text_ += " },\n";
    }

    /// A name outlasts an edit of the level, and an id may not.
    std::string prop_text(std::uint32_t id) const {
        const std::vector<PropSpec>& props = scenario_.stage.scene.level->props;
        const std::string_view name = object_name(props[id - 1]);
        const bool is_unique = std::ranges::count_if(props, [&](const PropSpec& prop) {
                                   return object_name(prop) == name;
                               }) == 1;
        return is_unique && !name.empty() && name != "all" ? toml_string(name) : std::to_string(id);
    }

    void write_pose(const PropPose& pose) {
        const Quat& turn = pose.rotation;
        text_ += "\n[[pose]]\n";
        put("prop", prop_text(pose.prop));
        put("position", toml_numbers(pose.position.at));
        put("rotation", toml_numbers(std::array{turn.x, turn.y, turn.z, turn.w}));
    }

    void write_message(const TimedMessage& timed) {
        text_ += "\n[[message]]\n";
        put("tick", timed.tick);
        put_if(timed.message.from != 0, "player", timed.message.from);
        put("name", toml_string(timed.message.name));
        put_table("fields", timed.message.fields, Reals::marked);
    }

    void write_subject(Subject subject) {
        switch (subject.sort) {
            case Subject::Sort::player:
                return put("player", subject.id);
            case Subject::Sort::players:
                return put("player", R"("all")");
            case Subject::Sort::npcs:
                return put("player", R"("npcs")");
            case Subject::Sort::entity:
                return put("entity", subject.id);
            case Subject::Sort::kind:
                return put("entity", toml_string(declared_.kinds[subject.id].name));
            case Subject::Sort::prop:
                return put("prop", prop_text(subject.id));
            case Subject::Sort::props:
                return put("prop", R"("all")");
            case Subject::Sort::none:
                return;
        }
    }

    void write_events(const Expectation& expectation) {
        Pieces banned;
        for (const EventType type : expectation.no_events) {
            banned.push_back(toml_string(name_of(type, declared_)));
        }
        if (expectation.event) {
            put("event", toml_string(name_of(*expectation.event, declared_)));
        }
        if (!banned.empty()) {
            put("no_event",
                banned.size() == 1 ? banned[0] : fmt::format("[{}]", fmt::join(banned, ", ")));
        }
        Table fields = expectation.event_fields;
        const Value* name = find_value(fields, "name");
        if (name != nullptr &&
            !is_scripted(expectation.event ? *expectation.event : expectation.no_events[0])) {
            put("trigger", toml_value(*name, Reals::plain));
            std::erase_if(fields, [](const NamedValue& field) { return field.name == "name"; });
        }
        put_table("fields", fields, Reals::plain);
    }

    void write_expectation(const Expectation& expectation) {
        constexpr auto prefixes = std::to_array<std::string_view>({"", "min.", "max."});
        const std::uint64_t implied_until =
            expectation.throughout ? scenario_.end_tick() - 1 : expectation.tick;
        text_ += "\n[[expect]]\n";
        put_if(!expectation.throughout, "tick", expectation.tick);
        put_if(expectation.until != implied_until, "until", expectation.until);
        write_subject(expectation.anyones_events ? Subject{} : expectation.subject);
        put_if(expectation.count.has_value(), "count", expectation.count.value_or(0));
        for (const FieldCheck& check : expectation.fields) {
            put(std::string{prefixes.at(static_cast<std::size_t>(check.relation))} +
                    dotted_key(check.name),
                toml_value(check.expected, Reals::plain));
        }
        write_events(expectation);
        put_if(expectation.within != default_within, "within", expectation.within);
    }

    const Scenario& scenario_;
    const Declarations& declared_;
    std::string text_;
};

}  // namespace

const std::uint64_t max_file_bytes = io::max_toml_bytes;

std::string scenario_text(const Scenario& scenario, const StagePlan& plan,
                          std::string_view comment) {
    assert(plan.platforms.empty() && plan.props.empty());
    return ScenarioWriter{scenario}.text(plan, comment);
}

tuning::TuningChanges changes_between(const Tuning& from, const Tuning& to) {
    tuning::TuningChanges changes;
    for (const std::string& key : tuning::differing_keys(from, to)) {
        // Only a surface's key can be absent, and it then counts as 1.
        changes.settings.push_back({key, value_named(key, to).value_or(1)});
    }
    if (from.rules != to.rules) {
        changes.rules = to.rules;
    }
    return changes;
}

}  // namespace footfall::scenario
