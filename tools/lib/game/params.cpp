#include "tools/lib/game/params.hpp"

#include <fmt/format.h>

#include "tools/lib/game/toml_value.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::game {

cli::Flag param_flag(std::vector<std::string>& settings, std::string_view hook) {
    return {"--param NAME=VALUE", settings,
            fmt::format("A parameter for the script's {}; repeat it for several", hook)};
}

Result<Table> params_from(std::span<const std::string> settings) {
    Table params;
    for (const std::string& setting : settings) {
        const std::size_t sign = setting.find('=');
        if (sign == 0 || sign == std::string::npos) {
            return fail(fmt::format("--param: {} is not NAME=VALUE", io::in_quotes(setting)));
        }
        const std::string text = setting.substr(sign + 1);
        const Result<Value> value =
            io::parse_toml("value = " + text, "--param").and_then([](const toml::table& table) {
                return value_from(*table.get("value"));
            });
        put_value(params, setting.substr(0, sign), value.value_or(Value{text}));
    }
    return check_table(params).map([&] { return params; }).map_error([](const Error& error) {
        return Error{"--param: " + error.message};
    });
}

Result<Table> params_for(const Scene& scene, std::span<const std::string> settings) {
    if (!scene.script && !settings.empty()) {
        return fail("--param is for a script; name one with --game");
    }
    return params_from(settings);
}

}  // namespace footfall::game
