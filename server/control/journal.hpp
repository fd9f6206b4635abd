#pragma once

#include <filesystem>
#include <map>

#include "server/archive/new_file.hpp"
#include "server/control/match.hpp"

namespace footfall::server {

/// A file beside a live session's recording, with what `--resume` cannot learn from that: what the
/// backend asked for, who has been kicked, and who has left. Each line is one JSON object. A
/// failure to write is logged once, and the session goes on.
class Journal {
public:
    Journal(const std::filesystem::path& folder, const Match& match, const MatchHistory& history);

    void add_kick(std::uint64_t client_id);
    void add_departure(const Standing& standing);
    /// Waits for the disk. Once this is in the file, closing the recording cannot lose the session.
    void add_ending(const std::string& document);

    bool is_sound() const { return !has_failed_; }
    void remove();

private:
    void append(const std::string& line);
    void report(std::error_code error);

    archive::NewFile file_;
    bool has_failed_ = false;
};

/// What the journals of one session say.
struct LeftJournal {
    Match match;
    MatchHistory history;
    std::string ending;  ///< As given to `add_ending`, or empty.
    std::vector<std::filesystem::path> files;

    void remove() const;
};

/// Those in the folder that no server is writing, by their sessions' ids.
std::map<std::uint64_t, LeftJournal> left_journals(const std::filesystem::path& folder);

}  // namespace footfall::server
