#include "bindings/godot/extension/client.hpp"

namespace footfall::godot {

FootfallClient* Client::open() const {
    if (!handle) {
        throw Refusal("the client has no connection and no local world");
    }
    return handle.get();
}

const Variant& Client::name(const char* text) {
    const auto found = names.find(text);
    return found != names.end() ? found->second
                                : names.emplace(text, Variant::name(text)).first->second;
}

FootfallStatus Client::status() const {
    return fetch<FootfallStatus>(*this, footfall_get_status);
}

}  // namespace footfall::godot
