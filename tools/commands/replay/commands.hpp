#pragma once

#include "tools/lib/cli/command.hpp"

namespace footfall::replay {

cli::Command verify_command();
cli::Command info_command();
cli::Command export_command();
cli::Command diff_command();
cli::Command trim_command();
cli::Command shrink_command();
cli::Command update_command();

}  // namespace footfall::replay
