#pragma once

#include <string>
#include <utility>

#include <tl/expected.hpp>

namespace footfall {

/// Bad input, in words that a person can act on: "arena.obj:12: index 9 is past the 8 vertices".
struct Error {
    std::string message;
};

template <class T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(std::string message) {
    return tl::unexpected<Error>{Error{std::move(message)}};
}

/// Passes an error on to the caller.
inline tl::unexpected<Error> fail(Error error) {
    return tl::unexpected<Error>{std::move(error)};
}

}  // namespace footfall
