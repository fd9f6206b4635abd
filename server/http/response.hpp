#pragma once

// All use of Beast, which is slow to compile, is behind the headers of this folder.

#include <string>
#include <utility>
#include <vector>

namespace footfall::http {

struct Response {
    unsigned status = 200;
    std::string body;
    std::string content_type = "text/plain; charset=utf-8";
    std::vector<std::pair<std::string, std::string>> headers;  ///< Further ones, to send.
};

}  // namespace footfall::http
