// vec3: the simulation's own vector, of single precision, which a script cannot change in place.

#include "sim/script/vm/sandbox.hpp"

namespace footfall::script {
namespace {

std::optional<Vec3> operate(Value a, Value b, int event) {
    const auto scalar = [](Value value) { return static_cast<float>(value.number()); };
    const bool both = a.is_vec3() && b.is_vec3();
    if (event == TM_ADD && both) {
        return a.vec3() + b.vec3();
    }
    if (event == TM_SUB && both) {
        return a.vec3() - b.vec3();
    }
    if (event == TM_UNM) {
        return Vec3{} - a.vec3();
    }
    if (event == TM_MUL && a.is_number()) {
        return b.vec3() * scalar(a);
    }
    if (event == TM_MUL && b.is_number()) {
        return a.vec3() * scalar(b);
    }
    if (event == TM_DIV && b.is_number()) {
        return a.vec3() / scalar(b);
    }
    return std::nullopt;
}

Value construct_vector(Call& call) {
    if (call.size() == 0) {
        return call.vm().vec3({});
    }
    const auto part = [&](int index) { return static_cast<float>(call.number(index)); };
    return call.vm().vec3({part(0), part(1), part(2)});
}

/// Checks the arguments in order, which C++ would leave to the compiler.
template <class Operation>
HostFunction of_two_vectors(Operation operation) {
    return [operation](Call& call) -> Value {
        const Vec3 a = call.vec3(0);
        return operation(call, a, call.vec3(1));
    };
}

}  // namespace

Vec3 Value::vec3() const {
    return *static_cast<const Vec3*>(to_lua(*this).value_.p);
}

Value Vm::vec3(Vec3 vector) {
    TValue value{};
    value.value_.p = new (allocate(*sandbox_, sizeof(Vec3), sizeof(Vec3))) Vec3{vector};
    value.tt_ = LUA_VVECTOR;
    return from_lua(&value);
}

bool sandbox::equal_vectors(const TValue* a, const TValue* b) {
    return from_lua(a).vec3() == from_lua(b).vec3();
}

bool sandbox::vector_arithmetic(lua_State* state, const TValue* a, const TValue* b, TValue* result,
                                int event) {
    if (!checktag(a, LUA_VVECTOR) && !checktag(b, LUA_VVECTOR)) {
        return false;
    }
    Vm& vm = sandbox_of(state).vm;
    const std::optional<Vec3> vector = operate(from_lua(a), from_lua(b), event);
    if (!vector) {
        vm.raise(std::string{"attempt to perform arithmetic on a "} + type_name(state, a) +
                 " and a " + type_name(state, b) +
                 "; vectors can be added and subtracted, and multiplied or divided by a number");
    }
    store(result, vm.vec3(*vector));
    return true;
}

void open_vectors(Sandbox& box) {
    Vm& vm = box.vm;
    const std::uint16_t type = vm.add_type({.name = "vec3"});
    assert(type == vector_type);
    vm.set(vm.globals(), "vec3", vm.function("vec3", construct_vector));
    vm.add_field(type, "x", 0, Access::read);
    vm.add_field(type, "y", 1, Access::read);
    vm.add_field(type, "z", 2, Access::read);
    vm.add_method(type, "length", [](Call& call) { return length(call.vec3(0)); });
    vm.add_method(type, "normalized",
                  [](Call& call) { return call.vm().vec3(normalized(call.vec3(0))); });
    vm.add_method(type, "horizontal", [](Call& call) {
        return call.vm().vec3(with_height(horizontal(call.vec3(0)), 0));
    });
    vm.add_method(type, "dot", of_two_vectors([](Call&, Vec3 a, Vec3 b) { return dot(a, b); }));
    vm.add_method(type, "distance",
                  of_two_vectors([](Call&, Vec3 a, Vec3 b) { return length(a - b); }));
    vm.add_method(type, "cross", of_two_vectors([](Call& call, Vec3 a, Vec3 b) {
                      return call.vm().vec3(cross(a, b));
                  }));
    vm.add_method(type, "lerp", of_two_vectors([](Call& call, Vec3 a, Vec3 b) {
                      return call.vm().vec3(lerp(a, b, static_cast<float>(call.number(2))));
                  }));
}

}  // namespace footfall::script
