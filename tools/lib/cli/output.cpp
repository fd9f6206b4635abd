#include "tools/lib/cli/output.hpp"

#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace footfall::cli {
namespace {

template <class Json>
void print_object(const Json& object) {
    fmt::print("{}\n", object.dump(2, ' ', false, Json::error_handler_t::replace));
    std::fflush(stdout);
}

}  // namespace

void print_json(const nlohmann::json& object) {
    print_object(object);
}

void print_json(const nlohmann::ordered_json& object) {
    print_object(object);
}

std::string styled(Style style, std::string_view text) {
    if (isatty(STDOUT_FILENO) == 0 || std::getenv("NO_COLOR") != nullptr) {
        return std::string{text};
    }
    constexpr std::array codes{"1;32", "1;31", "1", "2"};
    return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(style)), text);
}

}  // namespace footfall::cli
