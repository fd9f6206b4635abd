#include <nlohmann/json.hpp>

#include "tools/lib/cli/command.hpp"
#include "tools/lib/cli/log.hpp"
#include "tools/lib/cli/output.hpp"
#include "tools/lib/hosting/key_file.hpp"
#include "tools/lib/hosting/secret_file.hpp"

namespace footfall::commands {
namespace {

struct KeygenOptions {
    std::filesystem::path out;
    bool if_missing = false;
};

/// Whether it made a new key.
Result<bool> write_key(const KeygenOptions& options, const std::string& key) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(options.out, ignored)) {
        return hosting::write_secret(options.out, key + "\n", hosting::Existing::refuse).map([] {
            return true;
        });
    }
    if (!options.if_missing) {
        return fail(options.out.string() +
                    ": already exists, and a key is never overwritten; --if-missing accepts that");
    }
    return hosting::load_key(options.out).map([](const transport::Key&) { return false; });
}

Result<cli::Exit> keygen(const KeygenOptions& options, const cli::Context& context) {
    const std::string key = transport::to_hex(transport::random_key());
    nlohmann::ordered_json json;
    if (options.out.empty()) {
        if (options.if_missing) {
            return fail("--if-missing needs --out, the key's file");
        }
        json["key"] = key;
    } else {
        const auto created = write_key(options, key);
        if (!created) {
            return fail(created.error());
        }
        cli::log_info("{} {}", *created ? "wrote a new key to" : "kept the key in",
                      options.out.string());
        json["path"] = options.out.string();
        json["created"] = *created;
    }
    if (context.json) {
        cli::print_json(json);
    } else if (options.out.empty()) {
        fmt::print("{}\n", key);
    }
    return cli::Exit::success;
}

}  // namespace

cli::Command keygen_command() {
    auto options = std::make_shared<KeygenOptions>();
    return {
        .name = "keygen",
        .summary = "Make a private key, or a control token, for servers and the backend",
        .details =
            "The key is 32 random bytes, written as 64 hex digits. Whoever has it can "
            "make tokens, so never give it to a player. A second key, in a file of its own, "
            "serves as the control token for `footfall serve --control-token-file`.",
        .examples = {"footfall keygen --out footfall.key", "footfall keygen --out control.token"},
        .flags = {{"--out FILE", options->out,
                   "A new file that only its owner can read, in place of standard output"},
                  {"--if-missing", options->if_missing, "Keep a key that is already there"}},
        .run = [options](const cli::Context& context) { return keygen(*options, context); }};
}

}  // namespace footfall::commands
