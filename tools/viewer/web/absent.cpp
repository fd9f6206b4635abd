// Takes the place of the bundled page in a build without Node.

#include "tools/viewer/http/assets.hpp"

std::span<const footfall::viewer::Asset> footfall::viewer::assets() {
    return {};
}
