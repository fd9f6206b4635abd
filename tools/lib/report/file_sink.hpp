#pragma once

#include "proto/recording/sink.hpp"
#include "tools/lib/io/output_file.hpp"

namespace footfall::report {

/// Writes a recording on the caller's thread. The file must outlive it.
class FileSink final : public recording::Sink {
public:
    explicit FileSink(io::OutputFile& file) : file_{file} {}

    void write(std::span<const std::uint8_t> chunk, bool /*is_keyframe*/) override {
        file_.write({reinterpret_cast<const char*>(chunk.data()), chunk.size()});
    }

private:
    io::OutputFile& file_;
};

}  // namespace footfall::report
