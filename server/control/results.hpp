#pragma once

#include <chrono>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

#include "server/control/match.hpp"

namespace footfall::server {

/// The latest results that the routes can give, and their size together.
constexpr std::size_t max_kept_results = 10'000;
constexpr std::size_t max_kept_result_bytes = 64U << 20U;
/// In one answer. It also stops at the first result that takes it past this many bytes.
constexpr std::size_t max_page_results = 100;
constexpr std::size_t max_page_bytes = 512U << 10U;
/// How long a server that would take its disk with it waits for a backend to fetch a result.
constexpr std::chrono::seconds result_linger{60};

struct MatchResult {
    Match match;
    std::uint64_t cursor = 0;
    std::string document;        ///< As the routes give it.
    std::filesystem::path file;  ///< Empty if it is only in memory.
};

/// The sessions that have ended. One thread adds to it, and any may read.
class Results {
public:
    /// `folder` may be empty. With `deletes`, a result's file goes when the result is forgotten.
    Results(std::filesystem::path folder, bool deletes);

    /// Reads those that earlier servers left in the folder.
    void load();

    /// Takes an `ended_document` with the names of its `recordings`. It syncs those, writes and
    /// syncs the result, and only then lets it be read. False if the result is not on the disk.
    bool publish(const std::string& document);

    /// The latest of that name, or null.
    std::shared_ptr<const MatchResult> named(const std::string& name) const;
    bool has(std::uint64_t id) const;

    /// The answer to GET /v1/results.
    std::string page_after(std::uint64_t cursor);
    void note_fetched(const MatchResult& result);
    /// Whether one that was published within `result_linger` has yet to reach a backend.
    bool has_unfetched() const;

private:
    using Clock = std::chrono::steady_clock;

    void add(MatchResult result);
    void shorten_linger(std::uint64_t cursor);

    const std::filesystem::path folder_;
    const bool deletes_;
    std::uint64_t last_cursor_ = 0;

    mutable std::mutex mutex_;                             ///< Guards the rest.
    std::deque<std::shared_ptr<const MatchResult>> kept_;  ///< By rising cursor.
    std::map<std::string, std::shared_ptr<const MatchResult>> by_name_;
    std::size_t bytes_ = 0;
    std::map<std::uint64_t, Clock::time_point> lingers_until_;  ///< By cursor.
};

}  // namespace footfall::server
