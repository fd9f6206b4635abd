#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>

#include "server/control/journal.hpp"
#include "server/control/results.hpp"
#include "server/host/record_folder.hpp"
#include "server/hub/hub.hpp"

namespace footfall::server {

/// Every session that the control routes can speak of, from its creation to its result. It has a
/// thread for the disk, so the hub's calls never wait. Any thread may call it.
class Registry {
public:
    /// A live session has a room, and one that has ended a result.
    struct Found {
        Match match;
        std::shared_ptr<Room> room;
        std::shared_ptr<const MatchResult> result;
    };

    /// `recordings` may be null, and must otherwise outlive it.
    explicit Registry(RecordFolder* recordings);
    ~Registry();

    // At start-up, in this order.
    void load();
    /// Gives a resumed session what its journal says.
    void restore(RoomPlan& plan);
    /// Publishes the results of the sessions that a crash caught as they ended.
    void settle(bool has_resumed);

    /// Before a backend's session starts. Waits until its journal is in the folder.
    void prepare(const Match& match);
    /// If it then does not start.
    void discard(std::uint64_t id);

    // These come from the hub's thread.
    void started(const std::shared_ptr<Room>& room);
    void kicked(const Room& room, std::uint64_t client_id);
    void departed(const Room& room, const Standing& standing);
    void ended(const std::shared_ptr<Room>& room, Ending ending);
    /// Whether a backend's session has had this name.
    bool is_spent(const std::string& name) const;

    /// The latest of that name. If it is ending, this waits for its result.
    std::optional<Found> find(const std::string& name) const;
    /// Waits until the session is neither live nor ending.
    void await_result(std::uint64_t id) const;
    bool is_kicked(std::uint64_t id, std::uint64_t client_id) const;
    Results& results() { return results_; }
    /// Whether a backend has yet to learn of a session that has ended or is ending.
    bool owes_results() const;

    /// Waits until all that it has been told so far would survive the end of the process.
    void flush();

private:
    struct Entry {
        Match match;
        MatchHistory history;
        std::shared_ptr<Room> room;  ///< Null until it has started.
        bool is_ending = false;
    };

    void queue(std::function<void()> job);
    void run();
    void open_journal(const Match& match, const MatchHistory& history);
    void with_journal(std::uint64_t id, std::function<void(Journal&)> write);
    void conclude(Room& room, Ending ending);

    RecordFolder* recordings_;
    Results results_;
    std::map<std::uint64_t, LeftJournal> left_;  ///< Only at start-up.
    std::map<std::uint64_t, Journal> journals_;  ///< Only for the disk's thread.

    mutable std::mutex mutex_;  ///< Guards `entries_`.
    mutable std::condition_variable concluded_;
    std::map<std::uint64_t, Entry> entries_;

    std::mutex jobs_mutex_;
    std::condition_variable queued_;
    std::deque<std::function<void()>> jobs_;  ///< An empty one ends the thread.
    std::thread thread_;
};

}  // namespace footfall::server
