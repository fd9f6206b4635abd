#pragma once

#include <span>
#include <string_view>

namespace footfall::viewer {

struct Asset {
    std::string_view path;
    std::string_view content_type;
    std::string_view body;
};

/// The page's files, which web/bundle.mjs writes as C++. None in a build without Node.
std::span<const Asset> assets();

}  // namespace footfall::viewer
