#include "sim/script/tables.hpp"

#include "sim/script/fields.hpp"
#include "sim/text/utf8.hpp"

namespace footfall::script {
namespace {

// NOLINTBEGIN(misc-no-recursion): no deeper than `max_value_depth`.
struct ToLua {
    Value operator()(std::monostate /*nil*/) const { return {}; }
    Value operator()(bool flag) const { return flag; }
    Value operator()(std::int64_t number) const { return number; }
    Value operator()(double number) const { return number; }
    Value operator()(const std::string& text) const { return vm.text(text); }
    Value operator()(Vec3 vector) const { return vm.vec3(vector); }

    Value operator()(const List& list) const {
        const Value made = vm.table(static_cast<int>(list.size()));
        for (std::size_t i = 0; i < list.size(); ++i) {
            vm.charge(4);
            vm.set(made, Value{i + 1}, std::visit(*this, list[i].data));
        }
        return made;
    }

    Value operator()(const Table& table) const {
        const Value made = vm.table(0, static_cast<int>(table.size()));
        for (const NamedValue& entry : table) {
            vm.charge(8);
            vm.set(made, entry.name, std::visit(*this, entry.value.data));
        }
        return made;
    }

    Vm& vm;
};

struct ToPlain {
    bool has_id(Value value) const {
        return value.is_handle(runtime.types.player) || value.is_handle(runtime.types.prop) ||
               kind_of(runtime, value).has_value();
    }

    /// A prop's handle holds its index.
    std::int64_t id_of(Value value) const {
        return std::int64_t{value.handle().id} + (value.is_handle(runtime.types.prop) ? 1 : 0);
    }

    std::string text(std::string_view bytes) const {
        runtime.vm.charge(static_cast<std::int64_t>(bytes.size()));
        if (!utf8::is_valid(bytes)) {
            runtime.vm.raise(what + " has text that is not UTF-8");
        }
        return std::string{bytes};
    }

    std::string key(Value value) const {
        if (value.is_integer() || has_id(value)) {
            return std::to_string(value.is_integer() ? value.integer() : id_of(value));
        }
        return text(runtime.vm.to_text(value, "a key of " + what));
    }

    bool is_sequence(Value table) const {
        std::int64_t entries = 0;
        const std::int64_t length = runtime.vm.length(table);
        for (Value name, item; runtime.vm.next(table, name, item); ++entries) {
            if (!name.is_integer() || name.integer() < 1 || name.integer() > length) {
                return false;
            }
        }
        return entries > 0 && entries == length;
    }

    Table table(Value from, std::size_t depth) const {
        Table made;
        for (Value name, item; runtime.vm.next(from, name, item);) {
            runtime.vm.charge(static_cast<std::int64_t>(made.size()));
            put_value(made, key(name), value(item, depth));
        }
        return made;
    }

    List list(Value from, std::size_t depth) const {
        List made;
        for (std::int64_t i = 1; i <= list_length(runtime, from); ++i) {
            made.push_back(value(list_item(runtime, from, i), depth));
        }
        return made;
    }

    footfall::Value scalar(Value from) const {
        if (from.is_bool()) {
            return {from.is_true()};
        }
        if (from.is_integer() || has_id(from)) {
            return {from.is_integer() ? from.integer() : id_of(from)};
        }
        if (from.is_number()) {
            return {runtime.vm.to_number(from, "a number in " + what)};
        }
        if (from.is_vec3()) {
            return {runtime.vm.to_vec3(from, "a vector in " + what)};
        }
        if (!from.is_nil() && !from.is_text()) {
            runtime.vm.raise(what + " cannot hold a " + std::string{runtime.vm.type_name(from)});
        }
        return from.is_nil() ? footfall::Value{} : footfall::Value{text(from.text())};
    }

    footfall::Value value(Value from, std::size_t depth) const {
        runtime.vm.charge(30);
        const bool is_array = from.is_handle(runtime.types.array);
        if (!is_array && !from.is_table()) {
            return scalar(from);
        }
        if (depth >= max_value_depth) {
            runtime.vm.raise(what + " has tables nested more than " +
                             std::to_string(max_value_depth) + " deep");
        }
        if (is_array || is_sequence(from)) {
            return {list(from, depth + 1)};
        }
        return {table(from, depth + 1)};
    }

    Runtime& runtime;
    std::string what;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Value to_lua_table(Vm& vm, const Table& table) {
    return ToLua{vm}(table);
}

Table to_plain_table(Runtime& runtime, Value table, std::string_view what) {
    if (table.is_nil()) {
        return {};
    }
    if (!table.is_table()) {
        runtime.vm.refuse(table, what, "a table");
    }
    Table plain = ToPlain{runtime, std::string{what}}.table(table, 1);
    if (const Result<> checked = check_table(plain); !checked) {
        runtime.vm.raise("in " + std::string{what} + ", " + checked.error().message);
    }
    return plain;
}

}  // namespace footfall::script
