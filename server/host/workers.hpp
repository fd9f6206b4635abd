#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "server/host/batches.hpp"
#include "server/host/status.hpp"
#include "server/host/tick_schedule.hpp"
#include "server/hub/room.hpp"

namespace footfall::server {

/// A server whose tick is this far overdue is not healthy.
constexpr std::chrono::seconds max_tick_delay{2};

/// A thread that plays its rooms' ticks as they fall due, and sleeps when it has none. While it
/// waits for one, it helps another worker to pack a large session's snapshots.
class Worker final : Crew {
public:
    /// `crew` has this worker and the others. It must be whole before a room is added, and all must
    /// be stopped before any is destroyed.
    Worker(const BoundSocket& socket, std::deque<Worker>& crew);
    ~Worker();

    void add(std::shared_ptr<Room> room, const TickSchedule& schedule);
    /// Returns at once. The worker lets go of the room on its own thread.
    void remove(const Room& room);
    /// Waits for the tick in progress, and lets go of every room.
    void stop();

    void add_figures_to(HostStatus& status) const;

private:
    struct Job {
        std::shared_ptr<Room> room;
        TickSchedule schedule;
        bool removed = false;
    };

    /// By when each is due. With hundreds of rooms, a search in every tick would take a whole core.
    using Jobs = std::multimap<HostClock::time_point, Job>;

    /// Work that another worker has offered.
    struct Errand {
        const Step* step = nullptr;
        std::size_t lane = 0;
        bool begun = false;
    };

    std::size_t size() const override { return crew_.size(); }
    void share(std::size_t lanes, const Step& step) override;
    /// False if this worker is busy.
    bool offer(const Step& step, std::size_t lane);
    /// Returns once this worker will take no more steps.
    void withdraw(const Step& step);
    void help(std::unique_lock<std::mutex>& lock);

    void run();
    void play(Jobs::iterator entry, std::unique_lock<std::mutex>& lock);

    std::deque<Worker>& crew_;
    SendBatch out_;
    std::vector<Worker*> helpers_;  ///< Those that it has offered work to.
    mutable std::mutex mutex_;      ///< Guards what follows. It is never held during a tick.
    std::condition_variable changed_;
    Jobs jobs_;
    bool stopping_ = false;
    bool playing_ = false;
    Errand errand_;
    std::condition_variable errand_ended_;
    TickCounts ticks_;
    Traffic sent_;
    std::thread thread_;
};

/// Gives each room a worker and a moment in the tick's period. One thread calls it.
class WorkerPool {
public:
    /// A count of 0 means one for each processor that this process may use.
    WorkerPool(std::size_t count, const BoundSocket& socket);
    ~WorkerPool() { stop(); }

    void add(const std::shared_ptr<Room>& room);
    void remove(const Room& room);
    void stop();

    std::size_t worker_of(const Room& room) const { return places_[place_of(&room)].worker; }
    void add_figures_to(HostStatus& status) const;

private:
    struct Place {
        const Room* room = nullptr;
        std::size_t worker = 0;
    };

    std::size_t place_of(const Room* room) const;

    HostClock::time_point origin_ = HostClock::now();
    std::deque<Worker> workers_;
    std::vector<std::size_t> rooms_of_worker_;
    std::vector<Place> places_;  ///< By the argument of `phase_of`.
};

}  // namespace footfall::server
