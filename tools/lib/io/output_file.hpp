#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "sim/result.hpp"
#include "tools/lib/io/guard.hpp"

namespace footfall::io {

enum class IfExists : std::uint8_t { replace, refuse };

/// A file of any size that appears whole, at `commit`, or not at all. "-" is standard output; that,
/// a device or a pipe is written as it goes. It replaces only what `check_replaceable` allows for
/// the kind of file that the first `write` begins.
class OutputFile {
public:
    static Result<std::unique_ptr<OutputFile>> open(const std::filesystem::path& path,
                                                    IfExists if_exists);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// A failure is kept for `status` and `commit` to report.
    void write(std::string_view text);
    Result<> status() const;

    Result<> commit();

private:
    OutputFile(std::filesystem::path path, IfExists if_exists);
    void open_draft();
    void name_draft();
    void move_into_place();
    void note_failure();
    void guard_target();

    std::filesystem::path path_;
    IfExists if_exists_;
    std::filesystem::path
        target_;  ///< `path_` with its links followed; empty when writing in place.
    std::filesystem::path draft_;  ///< Empty while the draft has no name.
    std::FILE* stream_ = nullptr;
    std::error_code error_;
    std::optional<FileKind> kind_;
    Result<> permission_;
};

}  // namespace footfall::io
