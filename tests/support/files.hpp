#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace footfall::test {

/// A file of the checkout, by its path from the root.
std::filesystem::path source_path(std::string_view relative);

/// A file of the build folder, such as "footfall".
std::filesystem::path built_path(std::string_view relative);

/// The folder that FOOTFALL_TEST_LEVELS names. Without one, marks the test as skipped.
std::optional<std::filesystem::path> public_levels();

/// Tells CTest that this test could not run; the caller then returns.
void skip(std::string_view reason);

std::string contents_of(const std::filesystem::path& file);

/// A new, empty folder that is removed with this object.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path write(std::string_view name, std::string_view contents) const;

private:
    std::filesystem::path path_;
};

}  // namespace footfall::test
