#include "client/capi/boundary.hpp"

#include <array>
#include <exception>
#include <functional>
#include <new>

#include "client/capi/float_mode.hpp"

namespace footfall::capi {
namespace {

/// Far above any real struct, and below most values that an unset `size` would hold.
constexpr std::size_t max_struct_bytes = 4096;

/// An array, because a thread-local with a destructor would keep an engine from unloading us.
thread_local std::array<char, 1024> last_error{};

struct Refusal {
    FootfallResult code;
};

void set_last_error(std::string_view message) {
    last_error[message.copy(last_error.data(), last_error.size() - 1)] = '\0';
}

}  // namespace

void refuse(FootfallResult code, std::string_view message) {
    set_last_error(message);
    throw Refusal{code};
}

std::size_t claimed_size(const void* value, std::size_t first_version, const char* name) {
    const std::size_t size = present(static_cast<const std::uint32_t*>(value), name);
    if (size < first_version || size > max_struct_bytes) {
        refuse(FOOTFALL_ERROR_ARGUMENT, std::string{name} + ".size is " + std::to_string(size) +
                                            "; set it to the struct's sizeof");
    }
    return size;
}

void refuse_later_members(const void* value, std::size_t known, std::size_t size,
                          const char* name) {
    const auto* bytes = static_cast<const std::uint8_t*>(value);
    if (known < size && std::any_of(bytes + known, bytes + size, std::identity{})) {
        refuse(FOOTFALL_ERROR_ARGUMENT,
               std::string{name} + " sets a member that this libfootfall is too old to have");
    }
}

// Never inlined, so that the compiler cannot move the body's arithmetic across the change of mode.
[[gnu::noinline]] FootfallResult run_guarded(void (*body)(const void*),
                                             const void* context) noexcept {
    const StandardFloats floats;
    try {
        body(context);
        return FOOTFALL_OK;
    } catch (const Refusal& refusal) {
        return refusal.code;
    } catch (const std::bad_alloc&) {
        set_last_error("out of memory");
        return FOOTFALL_ERROR_MEMORY;
    } catch (const std::exception& error) {
        set_last_error(error.what());
    } catch (...) {
        set_last_error("an unknown exception was thrown");
    }
    return FOOTFALL_ERROR_INTERNAL;
}

}  // namespace footfall::capi

uint32_t footfall_api_version() {
    return FOOTFALL_API_VERSION;
}

const char* footfall_last_error() {
    return footfall::capi::last_error.data();
}
