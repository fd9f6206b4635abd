#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/lib/explore/coverage.hpp"
#include "tools/lib/explore/findings.hpp"

namespace footfall::explore {

/// A finding, and what became of it.
struct Entry {
    Finding finding;
    std::string mark;  ///< What says that it is intended, if anything does.
    std::filesystem::path scenario;
    std::uint64_t scenario_ticks = 0;

    bool is_intended() const { return !mark.empty(); }
    bool is_fault() const { return !is_intended() && finding.kind != FindingKind::unreached; }
};

struct Outcome {
    std::string level_name;
    std::vector<Entry> entries;
    std::vector<Vec3> doubtful;
    bool is_thorough = false;

    std::optional<double> coverage;  ///< Nothing if no navmesh could be built.
    std::vector<Patch> missed;
    std::uint64_t ticks = 0;
    std::size_t threads = 0;
    double seconds = 0;
    std::filesystem::path map;
};

}  // namespace footfall::explore
