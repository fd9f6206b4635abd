#include "tools/lib/report/outputs.hpp"

#include <algorithm>
#include <set>

#include "tools/lib/io/guard.hpp"

namespace footfall::report {
namespace {

namespace fs = std::filesystem;

/// One name for all the ways of spelling an output's path.
fs::path identity_of(const fs::path& path) {
    if (path == "-" || path == "/dev/stdout") {
        return "-";
    }
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : real;
}

Result<> check_output(const fs::path& output, io::FileKind kind,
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
    return io::check_replaceable(output, kind);
}

}  // namespace

Result<std::FILE*> plan_outputs(const NamedFiles& files, const cli::Context& context) {
    std::set<fs::path> taken;
    if (context.json) {
        taken.insert("-");
    }
    const auto take = [&](const fs::path& output, io::FileKind kind) -> Result<> {
        if (output.empty()) {
            return {};
        }
        if (const auto [name, is_new] = taken.insert(identity_of(output)); !is_new) {
            return fail(*name == "-" ? "only one thing can go to standard output"
                                     : output.string() + ": two outputs name this file");
        }
        return check_output(output, kind, files.inputs);
    };
    Result<> result = take(files.recording, io::FileKind::recording);
    for (const fs::path& report : files.reports) {
        result = result.and_then([&] { return take(report, io::FileKind::report); });
    }
    return result.map([&] { return taken.contains("-") ? stderr : stdout; });
}

}  // namespace footfall::report
