#include "tools/lib/tuning/options.hpp"

#include <fmt/format.h>

#include "tools/lib/tuning/tuning_table.hpp"

namespace footfall::tuning {

cli::Flag rules_flag(TuningOptions& options, std::string_view otherwise) {
    return {"--rules N", options.rules,
            fmt::format("A rules version from {} to {}, or `latest`; by default {}",
                        first_rules_version, latest_rules_version, otherwise)};
}

Result<TuningChanges> read_tuning_changes(const TuningOptions& options) {
    Result<TuningChanges> changes = read_tuning_changes(options.file);
    if (changes && !options.rules.empty()) {
        const Result<Rules> rules = rules_named(options.rules);
        if (!rules) {
            return fail("--rules: " + rules.error().message);
        }
        changes->rules = *rules;
    }
    return changes;
}

Result<Tuning> load_tuning(const TuningOptions& options) {
    return read_tuning_changes(options).and_then(
        [](const TuningChanges& changes) { return changed(default_tuning(), changes); });
}

}  // namespace footfall::tuning
