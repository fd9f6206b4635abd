#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "sim/state/value.hpp"

namespace footfall::server {

/// A control call that cannot be done. Its text becomes the answer's `error`.
struct CallRefused : std::runtime_error {
    CallRefused(unsigned http_status, const std::string& why)
        : std::runtime_error{why}, status{http_status} {}

    unsigned status;
};

/// The JSON object of a control call. Each reader throws `CallRefused` for a value of the wrong
/// kind, and takes null as a missing key.
class RequestBody {
public:
    /// An empty body is an empty object.
    RequestBody(std::string_view text, std::initializer_list<std::string_view> known_keys);
    ~RequestBody();

    std::optional<std::string> text(const char* key) const;
    std::optional<std::uint64_t> number(const char* key, std::uint64_t least,
                                        std::uint64_t most) const;
    /// 64 bits in a string, which any JSON library keeps exact.
    std::optional<std::uint64_t> id(const char* key) const;
    std::optional<std::uint64_t> number_or_id(const char* key) const;
    Table table(const char* key) const;

private:
    const nlohmann::json* find(const char* key) const;

    std::unique_ptr<nlohmann::json> json_;
};

}  // namespace footfall::server
