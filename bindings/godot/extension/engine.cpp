#include "bindings/godot/extension/engine.hpp"

namespace footfall::godot {
namespace {

// Godot hands its functions over once, as it loads the library, and passes no context after that.
Engine loaded;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace

bool load_engine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool complete = true;
    const auto load = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(find(name));
        complete = complete && function != nullptr;
    };
    loaded.library = library;
    load(loaded.variant_new_nil, "variant_new_nil");
    load(loaded.variant_new_copy, "variant_new_copy");
    load(loaded.variant_destroy, "variant_destroy");
    load(loaded.variant_construct, "variant_construct");
    load(loaded.variant_call, "variant_call");
    load(loaded.variant_get, "variant_get");
    load(loaded.variant_set, "variant_set");
    load(loaded.variant_get_type, "variant_get_type");
    load(loaded.variant_get_type_name, "variant_get_type_name");
    load(loaded.variant_can_convert_strict, "variant_can_convert_strict");
    load(loaded.string_new_with_utf8_chars, "string_new_with_utf8_chars");
    load(loaded.string_to_utf8_chars, "string_to_utf8_chars");
    load(loaded.packed_byte_array_operator_index, "packed_byte_array_operator_index");
    load(loaded.packed_int32_array_operator_index, "packed_int32_array_operator_index");
    load(loaded.packed_vector3_array_operator_index, "packed_vector3_array_operator_index");
    load(loaded.classdb_construct_object2, "classdb_construct_object2");
    load(loaded.object_set_instance, "object_set_instance");
    load(loaded.classdb_register_extension_class4, "classdb_register_extension_class4");
    load(loaded.classdb_register_extension_class_method, "classdb_register_extension_class_method");
    load(loaded.classdb_unregister_extension_class, "classdb_unregister_extension_class");

    GDExtensionInterfaceGetVariantFromTypeConstructor wrapper_of = nullptr;
    GDExtensionInterfaceGetVariantGetInternalPtrFunc contents_of = nullptr;
    GDExtensionInterfaceVariantGetPtrDestructor destructor_of = nullptr;
    load(wrapper_of, "get_variant_from_type_constructor");
    load(contents_of, "variant_get_ptr_internal_getter");
    load(destructor_of, "variant_get_ptr_destructor");
    if (!complete) {
        return false;
    }
    for (int type = GDEXTENSION_VARIANT_TYPE_BOOL; type < GDEXTENSION_VARIANT_TYPE_VARIANT_MAX;
         ++type) {
        loaded.wrap[type] = wrapper_of(static_cast<Type>(type));
        loaded.contents[type] = contents_of(static_cast<Type>(type));
    }
    loaded.destroy_string = destructor_of(GDEXTENSION_VARIANT_TYPE_STRING);
    return true;
}

const Engine& engine() {
    return loaded;
}

}  // namespace footfall::godot
