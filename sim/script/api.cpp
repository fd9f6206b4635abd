#include "sim/script/api.hpp"

#include <array>

namespace footfall::script {
namespace {

// clang-format off
constexpr auto owner_list = std::to_array<OwnerEntry>({
#define OWNER(owner, form, name, sentence) {Owner::owner, OwnerForm::form, name, sentence},
#include "sim/script/api.inc"
});

constexpr auto binding_list = std::to_array<Binding>({
#define FUNCTION(owner, name, where, parameters, result, sentence)                                \
    {Owner::owner, BindingKind::function, #name, parameters, result, sentence, Realms::where,     \
     Realms::nowhere, owner##_##name},
#define METHOD(owner, name, where, parameters, result, sentence)                                  \
    {Owner::owner, BindingKind::method, #name, parameters, result, sentence, Realms::where,       \
     Realms::nowhere, owner##_##name},
#define READ(owner, name, where, type, sentence)                                                  \
    {Owner::owner, BindingKind::field, #name, "", type, sentence, Realms::where, Realms::nowhere, \
     nullptr, get_##owner##_##name},
#define WRITE(owner, name, where, written, type, sentence)                                        \
    {Owner::owner, BindingKind::field, #name, "", type, sentence, Realms::where, Realms::written, \
     nullptr, get_##owner##_##name, set_##owner##_##name},
#define HOOK(owner, name, parameters, result, sentence)                                           \
    {Owner::owner, BindingKind::hook, #name, parameters, result, sentence, Realms::anywhere,      \
     Realms::at_load},
#define KEY(owner, name, type, sentence)                                                          \
    {Owner::owner, BindingKind::field, #name, "", type, sentence},
#define NATIVE(owner, kind, name, parameters, type, sentence)                                     \
    {Owner::owner, BindingKind::kind, #name, parameters, type, sentence},
#include "sim/script/api.inc"
});
// clang-format on

}  // namespace

std::span<const OwnerEntry> owners() {
    return owner_list;
}

std::span<const Binding> bindings() {
    return binding_list;
}

std::string written_name(const Binding& binding) {
    const OwnerEntry& owner = owner_list.at(static_cast<std::size_t>(binding.owner));
    if (owner.form == OwnerForm::globals || owner.form == OwnerForm::table) {
        return std::string{binding.name};
    }
    std::string written{binding.owner == Owner::player ? "p" : owner.name};
    if (owner.form == OwnerForm::type && binding.owner != Owner::kind) {
        written[0] = static_cast<char>(written[0] | ('a' - 'A'));
    }
    return written + (binding.kind == BindingKind::method ? ":" : ".") + std::string{binding.name};
}

std::vector<std::string_view> keys_of(Owner owner) {
    std::vector<std::string_view> keys;
    for (const Binding& binding : binding_list) {
        if (binding.owner == owner) {
            keys.push_back(binding.name);
        }
    }
    return keys;
}

}  // namespace footfall::script
