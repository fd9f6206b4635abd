#include "proto/recording/header.hpp"

#include "sim/simulator.hpp"

namespace footfall::recording {

Build this_build() {
    static const std::uint64_t own_fingerprint = fingerprint();
    return {.format_version = format_version,
            .rules_version = rules_version,
            .fingerprint = own_fingerprint,
            .writer = "footfall " FOOTFALL_VERSION};
}

}  // namespace footfall::recording
