// generator ROOT [--check] rewrites what is made from the simulation's lists, or with --check only
// names the files that are out of date.

#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "tools/generator/regions.hpp"
#include "tools/generator/script_api.hpp"
#include "tools/generator/tables.hpp"
#include "tools/lib/io/files.hpp"
#include "tools/lib/tuning/reference.hpp"

namespace footfall::generator {
namespace {

constexpr std::size_t max_file_bytes = 1U << 20U;

struct Region {
    std::string_view name;  ///< Empty for the whole file.
    std::string contents;
};

struct Target {
    std::string_view file;
    std::vector<Region> regions;
};

std::vector<Region> each_as(std::string (*language)(const Enum&), const std::vector<Enum>& lists) {
    std::vector<Region> regions;
    regions.reserve(lists.size());
    for (const Enum& list : lists) {
        regions.push_back({list.region, language(list)});
    }
    return regions;
}

std::vector<Target> targets() {
    const std::vector<Enum> all{states(), directions(), actions(), events(), buttons()};
    return {
        {"proto/schema/packets.fbs",
         each_as(as_flatbuffers, {states(), directions(), actions(), events()})},
        {"client/capi/footfall.h", each_as(as_c, all)},
        {"bindings/unity/Runtime/Enums.cs", each_as(as_csharp, all)},
        {"tools/viewer/web/src/enums.ts", each_as(as_typescript, all)},
        {"docs/rules.md",
         {{"buttons", meanings_table("Button", buttons())},
          {"states", states_table()},
          {"events", meanings_table("Type", events())}}},
        {"docs/upgrading.md", {{"corrections", corrections_table()}}},
        {"docs/script-reference.md", {{"", script_reference()}}},
        {"examples/games/footfall.d.lua", {{"", script_definitions()}}},
        {"docs/tuning.md", {{"", tuning::tuning_reference()}}},
    };
}

/// Whether the file was current.
Result<bool> refresh(const std::filesystem::path& file, const Target& target, bool only_check) {
    const Result<std::string> before = io::read_text(file, max_file_bytes);
    Result<std::string> after = before;
    for (const Region& region : target.regions) {
        after = after.and_then([&](const std::string& text) {
            return region.name.empty() ? region.contents
                                       : with_region(text, region.name, region.contents);
        });
    }
    return after.and_then([&](const std::string& text) -> Result<bool> {
        if (text != *before && !only_check && !(std::ofstream{file} << text << std::flush)) {
            return fail("it cannot be written");
        }
        return text == *before;
    });
}

}  // namespace
}  // namespace footfall::generator

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    using namespace footfall::generator;
    const bool only_check = argc == 3 && std::string_view{argv[2]} == "--check";
    if (argc != 2 && !only_check) {
        fmt::print(stderr, "Usage: generator ROOT [--check]\n");
        return 2;
    }
    int status = 0;
    for (const Target& target : targets()) {
        const auto current =
            refresh(std::filesystem::path{argv[1]} / target.file, target, only_check);
        if (!current) {
            fmt::print(stderr, "{}: {}\n", target.file, current.error().message);
            status = 2;
        } else if (!*current) {
            fmt::print("{} {}\n", target.file,
                       only_check ? "is out of date; run tools/generate" : "was rewritten");
            status = std::max(status, only_check ? 1 : 0);
        }
    }
    return status;
}
