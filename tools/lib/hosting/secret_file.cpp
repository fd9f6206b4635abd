#include "tools/lib/hosting/secret_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "tools/lib/io/files.hpp"
#include "tools/lib/io/guard.hpp"

namespace footfall::hosting {

Result<> write_secret(const std::filesystem::path& file, std::string_view contents,
                      Existing existing) {
    std::error_code ignored;
    // The standard streams may lead to a regular file, which the shell has open.
    if (std::filesystem::is_other(file, ignored) || file == "/dev/stdout" ||
        file == "/dev/stderr") {
        return io::write_file(file, contents);
    }
    if (Result<> allowed = io::check_replaceable(file, io::kind_of(contents)); !allowed) {
        return allowed;
    }
    // The file that a link points to, or else the link itself would be replaced.
    std::filesystem::path target = std::filesystem::canonical(file, ignored);
    target = target.empty() ? file : target;
    std::string draft = target.string() + ".XXXXXX";
    const int descriptor = mkstemp(draft.data());
    errno = descriptor < 0 ? errno : ENOSPC;  // A short write sets none.
    // Unlike a rename, a link fails if the name is taken.
    const auto publish = existing == Existing::replace ? std::rename : link;
    const bool written =
        descriptor >= 0 &&
        write(descriptor, contents.data(), contents.size()) == std::ssize(contents) &&
        fsync(descriptor) == 0 && publish(draft.c_str(), target.c_str()) == 0;
    const std::error_code cause{errno, std::generic_category()};
    if (descriptor >= 0) {
        close(descriptor);
        unlink(draft.c_str());
    }
    return written ? Result<>{} : fail(file.string() + ": cannot write it: " + cause.message());
}

}  // namespace footfall::hosting
