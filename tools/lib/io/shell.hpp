#pragma once

#include <string>

namespace footfall::io {

/// As a shell takes it, for a command that a message tells the user to run.
std::string shell_word(const std::string& word);

}  // namespace footfall::io
