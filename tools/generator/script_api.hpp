#pragma once

// What is made from sim/script/api.inc.

#include <string>

namespace footfall::generator {

/// docs/script-reference.md.
std::string script_reference();

/// The type definitions for the Lua language server.
std::string script_definitions();

}  // namespace footfall::generator
