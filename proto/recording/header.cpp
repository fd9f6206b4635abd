#include "proto/recording/header.hpp"

#include "sim/tick/fingerprint.hpp"

namespace footfall::recording {
namespace {

constexpr std::string_view this_writer = "footfall " FOOTFALL_VERSION;

}  // namespace

Build this_build(const Scene& scene) {
    return {.format_version = scene.as_first_release ? 1 : latest_format_version,
            .rules_version = scene.tuning.rules.version(),
            .fingerprint = fingerprint(scene),
            .writer = std::string{this_writer}};
}

Error naming_builds(const Error& error, const Build& writer) {
    if (writer.writer == this_writer) {
        return error;
    }
    return {error.message + "; it was written by " + writer.writer + ", and this is " +
            std::string{this_writer}};
}

}  // namespace footfall::recording
