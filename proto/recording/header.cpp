#include "proto/recording/header.hpp"

#include "sim/tick/simulator.hpp"

namespace footfall::recording {

Build this_build() {
    static const std::uint64_t own_fingerprint = fingerprint();
    return {.format_version = format_version,
            .rules_version = rules_version,
            .fingerprint = own_fingerprint,
            .writer = "footfall " FOOTFALL_VERSION};
}

Error naming_builds(const Error& error, const Build& writer) {
    const Build reader = this_build();
    if (writer.writer == reader.writer && writer.rules_version == reader.rules_version) {
        return error;
    }
    const auto name = [](const Build& build) {
        return build.writer + " (rules " + std::to_string(build.rules_version) + ")";
    };
    return {error.message + "; it was written by " + name(writer) + ", and this is " +
            name(reader)};
}

}  // namespace footfall::recording
