#include "tools/lib/report/outputs.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "tools/lib/io/files.hpp"

namespace footfall::report {
namespace {

namespace fs = std::filesystem;

constexpr auto source_extensions =
    std::to_array<std::string_view>({".toml", ".lua", ".obj", ".gltf", ".glb", ".ffl"});

/// One name for all the ways of spelling an output's path.
fs::path identity_of(const fs::path& path) {
    if (path == "-" || path == "/dev/stdout") {
        return "-";
    }
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : real;
}

Result<> check_replaceable(const fs::path& output, bool is_recording,
                           const std::vector<fs::path>& inputs) {
    std::error_code ignored;
    if (identity_of(output) == "-" || !fs::is_regular_file(output, ignored)) {
        return {};
    }
    if (std::ranges::any_of(inputs, [&](const fs::path& input) {
            return fs::equivalent(input, output, ignored);
        })) {
        return fail(output.string() + ": it is an input, so it cannot be an output too");
    }
    const std::string extension = io::extension_of(output);
    if (std::ranges::count(source_extensions, extension) > 0 ||
        (extension == ".ffr" && !is_recording)) {
        return fail(output.string() +
                    ": an output would replace this file; does a flag lack its value?");
    }
    return {};
}

}  // namespace

Result<std::FILE*> plan_outputs(const NamedFiles& files, const cli::Context& context) {
    std::set<fs::path> taken;
    if (context.json) {
        taken.insert("-");
    }
    const auto take = [&](const fs::path& output, bool is_recording) -> Result<> {
        if (output.empty()) {
            return {};
        }
        if (const auto [name, is_new] = taken.insert(identity_of(output)); !is_new) {
            return fail(*name == "-" ? "only one thing can go to standard output"
                                     : output.string() + ": two outputs name this file");
        }
        return check_replaceable(output, is_recording, files.inputs);
    };
    Result<> result = take(files.recording, true);
    for (const fs::path& report : files.reports) {
        result = result.and_then([&] { return take(report, false); });
    }
    return result.map([&] { return taken.contains("-") ? stderr : stdout; });
}

}  // namespace footfall::report
