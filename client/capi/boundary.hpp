#pragma once

// What every function of footfall.h does on the way in and out.

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "client/capi/footfall.h"
#include "sim/result.hpp"

namespace footfall::capi {

/// Ends the call with an error, by an exception that `guarded` catches.
[[noreturn]] void refuse(FootfallResult code, std::string_view message);

inline void require(bool condition, std::string_view message) {
    if (!condition) {
        refuse(FOOTFALL_ERROR_ARGUMENT, message);
    }
}

template <class T>
T accepted(Result<T> result, FootfallResult code = FOOTFALL_ERROR_DATA) {
    if (!result) {
        refuse(code, result.error().message);
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

template <class T>
T& present(T* pointer, const char* name) {
    if (pointer == nullptr) {
        refuse(FOOTFALL_ERROR_ARGUMENT, std::string{name} + " is null");
    }
    return *pointer;
}

inline void require_index(std::uint32_t index, std::size_t count) {
    if (index >= count) {
        refuse(FOOTFALL_ERROR_ARGUMENT, "index " + std::to_string(index) +
                                            " is not below the count, which is " +
                                            std::to_string(count));
    }
}

template <class List>
const auto& element(const List& list, std::uint32_t index) {
    require_index(index, list.size());
    return list[index];
}

std::uint32_t count_of(const auto& list) {
    return static_cast<std::uint32_t>(list.size());
}

/// The size that a caller's struct claims, which must be one that some version could have.
std::size_t claimed_size(const void* value, std::size_t first_version, const char* name);

static_assert(sizeof(void*) == 8, "The C API is for 64-bit platforms.");

/// A struct's size in the first version that had it, the least that any caller has. Never change
/// these.
template <class Struct>
inline constexpr std::size_t first_size = Struct::needs_a_line_here;
// clang-format off
template <> inline constexpr std::size_t first_size<FootfallOptions> = 32;
template <> inline constexpr std::size_t first_size<FootfallLocalWorld> = 88;
template <> inline constexpr std::size_t first_size<FootfallInput> = 28;
template <> inline constexpr std::size_t first_size<FootfallStatus> = 88;
template <> inline constexpr std::size_t first_size<FootfallPlayer> = 224;
template <> inline constexpr std::size_t first_size<FootfallProjectile> = 48;
template <> inline constexpr std::size_t first_size<FootfallBody> = 36;
template <> inline constexpr std::size_t first_size<FootfallEvent> = 48;
template <> inline constexpr std::size_t first_size<FootfallLevel> = 48;
template <> inline constexpr std::size_t first_size<FootfallShape> = 56;
template <> inline constexpr std::size_t first_size<FootfallSpawn> = 20;
template <> inline constexpr std::size_t first_size<FootfallGrant> = 64;
template <> inline constexpr std::size_t first_size<FootfallAim> = 24;
template <> inline constexpr std::size_t first_size<FootfallLoadout> = 24;
template <> inline constexpr std::size_t first_size<FootfallDeclaration> = 56;
template <> inline constexpr std::size_t first_size<FootfallField> = 32;
template <> inline constexpr std::size_t first_size<FootfallEntity> = 44;
template <> inline constexpr std::size_t first_size<FootfallMessage> = 24;
template <> inline constexpr std::size_t first_size<FootfallThing> = 12;
// clang-format on

/// Refuses a caller's struct that sets a member past the `known` bytes: it asks for something that
/// this version would not do.
void refuse_later_members(const void* value, std::size_t known, std::size_t size, const char* name);

/// Members that the caller's version lacks are zero.
template <class Struct>
Struct read_struct(const Struct* theirs, const char* name) {
    const std::size_t size = claimed_size(theirs, first_size<Struct>, name);
    refuse_later_members(theirs, sizeof(Struct), size, name);
    Struct ours{};
    std::memcpy(&ours, theirs, std::min(size, sizeof ours));
    return ours;
}

/// Members that this version lacks become zero.
template <class Struct>
void write_struct(Struct ours, Struct* theirs, const char* name) {
    const std::size_t size = claimed_size(theirs, first_size<Struct>, name);
    ours.size = theirs->size;
    std::memset(theirs, 0, size);
    std::memcpy(theirs, &ours, std::min(size, sizeof ours));
}

FootfallResult run_guarded(void (*body)(const void*), const void* context) noexcept;

/// Runs `body` in the standard floating-point mode, and turns an exception into an error code.
template <class Body>
FootfallResult guarded(const Body& body) noexcept {
    return run_guarded([](const void* context) { (*static_cast<const Body*>(context))(); }, &body);
}

}  // namespace footfall::capi
