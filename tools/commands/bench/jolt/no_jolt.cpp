#include "tools/commands/bench/jolt/jolt_contender.hpp"

namespace footfall::bench {

MakeContender find_jolt() {
    return nullptr;
}

}  // namespace footfall::bench
