#include "tools/lib/game/server_file.hpp"

#include <array>

#include <fmt/format.h>

#include "tools/lib/io/toml/toml.hpp"

namespace footfall::game {

Result<ServerFile> read_server_file(const std::filesystem::path& game) {
    const std::filesystem::path file = game / "server.toml";
    if (std::error_code absent; game.empty() || !exists(symlink_status(file, absent))) {
        return ServerFile{};
    }
    return io::read_toml(file).and_then([](toml::table&& root) {
        constexpr std::array<std::string_view, 1> keys{"reconnect_time"};
        return io::take_version(root)
            .and_then([&] { return io::check_keys(root, keys); })
            .and_then([&]() -> Result<ServerFile> {
                const toml::node* node = root.get(keys[0]);
                const Result<double> seconds =
                    node != nullptr ? io::number_of(*node, keys[0]) : 0.0;
                if (node != nullptr && seconds &&
                    (*seconds < 0 || *seconds > max_reconnect_seconds)) {
                    return io::fail_at(node->source(),
                                       fmt::format("reconnect_time must be from 0 to {} seconds",
                                                   max_reconnect_seconds));
                }
                return seconds.map([](double value) { return ServerFile{value}; });
            });
    });
}

}  // namespace footfall::game
