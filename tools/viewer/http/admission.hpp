#pragma once

#include <optional>
#include <string_view>

#include "proto/transport/address.hpp"

namespace footfall::viewer {

/// Whether a request is from the viewer's own page, or from no page at all. Any web site can aim a
/// browser at loopback: its `Origin` then gives it away, or, if it has pointed its own name at
/// loopback, its `Host` does.
bool is_own_request(std::string_view host, std::optional<std::string_view> origin,
                    const transport::Address& listen);

}  // namespace footfall::viewer
