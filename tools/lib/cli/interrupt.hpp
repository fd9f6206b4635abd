#pragma once

namespace footfall::cli {

/// From now on the first SIGINT or SIGTERM only makes `interrupted` true; a second ends the
/// process.
void catch_interrupts();

bool interrupted();

}  // namespace footfall::cli
