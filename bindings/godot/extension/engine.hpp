// The functions of Godot's extension interface that the addon calls.
#pragma once

#include <gdextension_interface.h>

#include <array>

namespace footfall::godot {

using Type = GDExtensionVariantType;

struct Engine {
    GDExtensionClassLibraryPtr library;

    GDExtensionInterfaceVariantNewNil variant_new_nil;
    GDExtensionInterfaceVariantNewCopy variant_new_copy;
    GDExtensionInterfaceVariantDestroy variant_destroy;
    GDExtensionInterfaceVariantConstruct variant_construct;
    GDExtensionInterfaceVariantCall variant_call;
    GDExtensionInterfaceVariantGet variant_get;
    GDExtensionInterfaceVariantSet variant_set;
    GDExtensionInterfaceVariantGetType variant_get_type;
    GDExtensionInterfaceVariantGetTypeName variant_get_type_name;
    GDExtensionInterfaceVariantCanConvertStrict variant_can_convert_strict;
    GDExtensionInterfaceStringNewWithUtf8Chars string_new_with_utf8_chars;
    GDExtensionInterfaceStringToUtf8Chars string_to_utf8_chars;
    GDExtensionInterfacePackedByteArrayOperatorIndex packed_byte_array_operator_index;
    GDExtensionInterfacePackedInt32ArrayOperatorIndex packed_int32_array_operator_index;
    GDExtensionInterfacePackedVector3ArrayOperatorIndex packed_vector3_array_operator_index;
    GDExtensionInterfaceClassdbConstructObject2 classdb_construct_object2;
    GDExtensionInterfaceObjectSetInstance object_set_instance;
    GDExtensionInterfaceClassdbRegisterExtensionClass4 classdb_register_extension_class4;
    GDExtensionInterfaceClassdbRegisterExtensionClassMethod classdb_register_extension_class_method;
    GDExtensionInterfaceClassdbUnregisterExtensionClass classdb_unregister_extension_class;

    /// These two are indexed by a variant's type.
    std::array<GDExtensionVariantFromTypeConstructorFunc, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX>
        wrap;
    std::array<GDExtensionVariantGetInternalPtrFunc, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX> contents;
    GDExtensionPtrDestructor destroy_string;
};

/// False if this Godot lacks one of the functions.
bool load_engine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

const Engine& engine();

}  // namespace footfall::godot
