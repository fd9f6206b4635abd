// The members of handles and vectors. Each name that any type has is numbered, and the number is
// kept in Lua's interned string, so finding a member is two reads of arrays.

#include "sim/script/vm/sandbox.hpp"

namespace footfall::script {
namespace {

/// 0 unless some type has a member of this name.
std::uintptr_t name_number(const TValue* key) {
    const bool numbered = ttisshrstring(key) && (tsvalue(key)->marked & sandbox::lasting_mark) != 0;
    return numbered ? reinterpret_cast<std::uintptr_t>(tsvalue(key)->next) : 0;
}

const Member* find_member(const TypeRecord& record, const TValue* key) {
    const std::uintptr_t name = name_number(key);
    const std::uint32_t place = name < record.by_name.size() ? record.by_name[name] : 0;
    return place == 0 ? nullptr : &record.members[place - 1];
}

bool add_member(Sandbox& box, std::uint16_t type, std::string_view name, Member member) {
    assert(sandbox::meter(box.state).frozen == 0);
    TypeRecord& record = *box.types.at(type);
    member.name = box.vm.text(name);
    const TValue key = to_lua(member.name);
    if (name.size() > limits::name_bytes || find_member(record, &key) != nullptr) {
        return false;
    }
    if (name_number(&key) == 0) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed.
        tsvalue(&key)->next = reinterpret_cast<GCObject*>(++box.names);
    }
    record.members.push_back(member);
    record.by_name.resize(box.names + 1);
    record.by_name[name_number(&key)] = static_cast<std::uint32_t>(record.members.size());
    return true;
}

const TypeRecord& record_of(const Sandbox& box, Value object) {
    return *box.types[object.is_handle() ? object.handle().type : vector_type];
}

[[noreturn]] void refuse_member(Sandbox& box, const TypeRecord& record, Value key) {
    const HandleType& type = record.type;
    if (!key.is_text()) {
        box.vm.refuse(key, "an index of " + type.name, type.length ? "an integer" : "a name");
    }
    std::vector<std::string_view> known(record.members.size());
    std::ranges::transform(record.members, known.begin(),
                           [](const Member& member) { return member.name.text(); });
    const std::string near = suggestion(key.text(), known);
    box.vm.raise(type.name + " has no field " + in_quotes(key.text()) +
                 (type.advice.empty() ? "" : " (" + type.advice + ")") + near);
}

/// Counted from 0, or nothing if it is past either end.
std::optional<int> array_index(Sandbox& box, const TypeRecord& record, Value array, Value key) {
    const std::optional<std::int64_t> index = whole_number(key);
    if (!record.type.length || !index) {
        refuse_member(box, record, key);
    }
    if (*index < 1 || *index > record.type.length(array.handle())) {
        return std::nullopt;
    }
    return static_cast<int>(*index - 1);
}

void set_item(Sandbox& box, const TypeRecord& record, Value array, Value key, Value value) {
    const std::optional<int> index = array_index(box, record, array, key);
    if (!record.type.set_at) {
        box.vm.raise(record.type.name + " is read-only");
    }
    if (!index) {
        box.vm.refuse(key, "an index of " + record.type.name,
                      "from 1 to " + std::to_string(record.type.length(array.handle())));
    }
    record.type.set_at(array.handle(), *index, value);
}

}  // namespace

std::uint16_t Vm::add_type(HandleType type) {
    assert(sandbox_->types.size() <= UINT16_MAX);
    sandbox_->types.push_back(std::make_unique<TypeRecord>(TypeRecord{std::move(type)}));
    return static_cast<std::uint16_t>(sandbox_->types.size() - 1);
}

bool Vm::add_field(std::uint16_t type, std::string_view name, int field, Access access,
                   std::string_view advice) {
    return add_member(*sandbox_, type, name, {.field = field, .access = access, .advice = advice});
}

bool Vm::add_method(std::uint16_t type, std::string_view name, HostFunction body) {
    const std::string full = sandbox_->types.at(type)->type.name + ":" + std::string{name};
    return add_member(*sandbox_, type, name, {.method = function(full, std::move(body))});
}

std::string_view Vm::type_name(Value value) const {
    const TValue object = to_lua(value);
    return sandbox::type_name(sandbox_->state, &object);
}

namespace sandbox {

void get_member(lua_State* state, const TValue* object, const TValue* key, TValue* result) {
    Sandbox& box = sandbox_of(state);
    const Value self = from_lua(object);
    const TypeRecord& record = record_of(box, self);
    const Member* member = find_member(record, key);
    if (member == nullptr) {
        const std::optional<int> index = array_index(box, record, self, from_lua(key));
        store(result, index ? record.type.get_at(self.handle(), *index) : Value{});
    } else if (!member->method.is_nil()) {
        store(result, member->method);
    } else if (self.is_vec3()) {
        const Vec3 vector = self.vec3();
        store(result, member->field == 0 ? vector.x : member->field == 1 ? vector.y : vector.z);
    } else if (record.type.get) {
        store(result, record.type.get(self.handle(), member->field));
    } else {
        box.vm.raise(record.type.name + "." + std::string{member->name.text()} + " cannot be read");
    }
}

void set_member(lua_State* state, const TValue* object, const TValue* key, const TValue* value) {
    Sandbox& box = sandbox_of(state);
    const Value self = from_lua(object);
    const TypeRecord& record = record_of(box, self);
    const Member* member = find_member(record, key);
    if (member == nullptr) {
        set_item(box, record, self, from_lua(key), from_lua(value));
    } else if (member->access == Access::read_write && record.type.set) {
        record.type.set(self.handle(), member->field, from_lua(value));
    } else {
        const std::string_view advice =
            self.is_vec3() ? "; make a new vector with vec3(x, y, z)" : member->advice;
        box.vm.raise(record.type.name + "." + std::string{member->name.text()} + " is read-only" +
                     std::string{advice});
    }
}

bool is_array(lua_State* state, const TValue* object) {
    const Value self = from_lua(object);
    return self.is_handle() && record_of(sandbox_of(state), self).type.length;
}

bool get_length(lua_State* state, const TValue* object, TValue* result) {
    if (!is_array(state, object)) {
        return false;
    }
    const Value self = from_lua(object);
    store(result, record_of(sandbox_of(state), self).type.length(self.handle()));
    return true;
}

const char* type_name(lua_State* state, const TValue* value) {
    const Value self = from_lua(value);
    return self.is_handle() || self.is_vec3() ? record_of(sandbox_of(state), self).type.name.c_str()
                                              : ttypename(ttype(value));
}

}  // namespace sandbox
}  // namespace footfall::script
