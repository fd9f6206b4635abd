#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace footfall::test {

std::filesystem::path source_path(std::string_view relative) {
    return std::filesystem::path{FOOTFALL_SOURCE_DIR} / relative;
}

std::filesystem::path built_path(std::string_view relative) {
    return std::filesystem::path{FOOTFALL_BINARY_DIR} / relative;
}

std::optional<std::filesystem::path> public_levels() {
    const char* folder = std::getenv("FOOTFALL_TEST_LEVELS");
    if (folder == nullptr || *folder == '\0') {
        skip("FOOTFALL_TEST_LEVELS is not set");
        return std::nullopt;
    }
    return folder;
}

std::string contents_of(const std::filesystem::path& file) {
    std::ostringstream contents;
    contents << std::ifstream{file, std::ios::binary}.rdbuf();
    return contents.str();
}

TempFolder::TempFolder() {
    std::random_device random;
    do {
        path_ = std::filesystem::temp_directory_path() / ("footfall-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(path_));
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(std::string_view name, std::string_view contents) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream{file, std::ios::binary} << contents;
    return file;
}

}  // namespace footfall::test
