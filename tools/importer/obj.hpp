#pragma once

#include <string_view>

#include "tools/importer/model.hpp"

namespace footfall::importer {

/// Reads Wavefront OBJ from text that `io::decode_text` has made plain.
Model read_obj(std::string_view text, Rules rules);

}  // namespace footfall::importer
