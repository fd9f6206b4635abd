#include "server/host/workers.hpp"

#include <sched.h>

#include <algorithm>
#include <bit>

namespace footfall::server {
namespace {

std::size_t usable_processors() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0
               ? CPU_COUNT(&allowed)
               : std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace

Worker::Worker(const BoundSocket& socket, std::deque<Worker>& crew)
    : crew_{crew}, out_{socket}, thread_{[this] { run(); }} {}

Worker::~Worker() {
    stop();
}

void Worker::add(std::shared_ptr<Room> room, const TickSchedule& schedule) {
    const std::lock_guard lock{mutex_};
    jobs_.emplace(schedule.due(), Job{std::move(room), schedule});
    changed_.notify_one();
}

void Worker::remove(const Room& room) {
    const std::lock_guard lock{mutex_};
    for (auto& [due, job] : jobs_) {
        job.removed = job.removed || job.room.get() == &room;
    }
}

void Worker::stop() {
    {
        const std::lock_guard lock{mutex_};
        stopping_ = true;
        changed_.notify_one();
    }
    if (thread_.joinable()) {
        thread_.join();
    }
    jobs_.clear();
}

void Worker::run() {
    std::unique_lock lock{mutex_};
    while (!stopping_) {
        const auto next = jobs_.begin();
        const bool is_free = next == jobs_.end() || HostClock::now() < next->first;
        if (is_free && errand_.step != nullptr) {
            help(lock);
        } else if (next == jobs_.end()) {
            changed_.wait(lock);
        } else if (next->second.removed) {
            std::shared_ptr<Room> room = std::move(next->second.room);
            jobs_.erase(next);
            lock.unlock();
            room.reset();
            lock.lock();
        } else if (is_free) {
            changed_.wait_until(lock, next->first);
        } else {
            play(next, lock);
        }
    }
}

void Worker::play(Jobs::iterator entry, std::unique_lock<std::mutex>& lock) {
    Job& job = entry->second;
    const auto start = HostClock::now();
    const std::uint64_t skipped = job.schedule.begin_tick(start);
    playing_ = true;
    lock.unlock();
    const bool played = job.room->tick(to_transport_time(start), out_, this);
    out_.flush();
    const auto end = HostClock::now();
    lock.lock();
    playing_ = false;
    if (played) {
        ticks_.times.add(end - start);
        ticks_.skipped += skipped;
        ticks_.late += skipped + (end > job.schedule.due() ? 1 : 0);
    }
    sent_ = out_.traffic();

    auto node = jobs_.extract(entry);
    node.key() = node.mapped().schedule.due();
    jobs_.insert(std::move(node));
}

void Worker::share(std::size_t lanes, const Step& step) {
    // What has been sent so far must not be overtaken.
    out_.flush();
    helpers_.clear();
    for (auto other = crew_.begin(); other != crew_.end() && helpers_.size() + 1 < lanes; ++other) {
        if (other->offer(step, helpers_.size() + 1)) {
            helpers_.push_back(&*other);
        }
    }
    while (step(0, out_)) {
    }
    out_.flush();
    for (Worker* helper : helpers_) {
        helper->withdraw(step);
    }
}

bool Worker::offer(const Step& step, std::size_t lane) {
    const std::lock_guard lock{mutex_};
    if (playing_ || errand_.step != nullptr) {
        return false;
    }
    errand_ = {&step, lane};
    changed_.notify_one();
    return true;
}

void Worker::withdraw(const Step& step) {
    std::unique_lock lock{mutex_};
    errand_ended_.wait(lock, [&] { return errand_.step != &step || !errand_.begun; });
    if (errand_.step == &step) {
        errand_ = {};
    }
}

/// It stops when a tick of its own falls due.
void Worker::help(std::unique_lock<std::mutex>& lock) {
    errand_.begun = true;
    const Errand errand = errand_;
    const auto until = jobs_.empty() ? HostClock::time_point::max() : jobs_.begin()->first;
    lock.unlock();
    while ((*errand.step)(errand.lane, out_) && HostClock::now() < until) {
    }
    out_.flush();
    lock.lock();
    sent_ = out_.traffic();
    errand_ = {};
    errand_ended_.notify_all();
}

void Worker::add_figures_to(HostStatus& status) const {
    const auto overdue = HostClock::now() - max_tick_delay;
    const std::lock_guard lock{mutex_};
    for (const auto& [due, job] : jobs_) {
        status.ticking = status.ticking && job.schedule.due() > overdue;
    }
    status.ticks.times.add(ticks_.times);
    status.ticks.late += ticks_.late;
    status.ticks.skipped += ticks_.skipped;
    status.sent.datagrams += sent_.datagrams;
    status.sent.bytes += sent_.bytes;
    status.sent.lost += sent_.lost;
}

WorkerPool::WorkerPool(std::size_t count, const BoundSocket& socket)
    : rooms_of_worker_(count == 0 ? usable_processors() : count) {
    while (workers_.size() < rooms_of_worker_.size()) {
        workers_.emplace_back(socket, workers_);
    }
}

void WorkerPool::add(const std::shared_ptr<Room>& room) {
    const auto least = std::ranges::min_element(rooms_of_worker_);
    const auto worker = static_cast<std::size_t>(least - rooms_of_worker_.begin());
    ++*least;
    const std::size_t place = place_of(nullptr);
    places_.resize(std::max(places_.size(), place + 1));
    places_[place] = {room.get(), worker};
    const std::chrono::duration<double> offset{phase_of(place) / room->tick_rate()};
    TickSchedule schedule{origin_ + std::chrono::floor<HostClock::duration>(offset),
                          room->tick_rate(), HostClock::now()};
    // By default every other tick sends snapshots, and takes much longer. This puts half of the
    // sessions' long ticks in each period, and never more than two in a row.
    schedule.start_in(std::popcount(place) % 2 == 1);
    workers_[worker].add(room, schedule);
}

void WorkerPool::remove(const Room& room) {
    Place& place = places_[place_of(&room)];
    workers_[place.worker].remove(room);
    --rooms_of_worker_[place.worker];
    place = {};
}

void WorkerPool::stop() {
    for (Worker& worker : workers_) {
        worker.stop();
    }
}

void WorkerPool::add_figures_to(HostStatus& status) const {
    for (const Worker& worker : workers_) {
        worker.add_figures_to(status);
    }
}

std::size_t WorkerPool::place_of(const Room* room) const {
    return std::ranges::find(places_, room, &Place::room) - places_.begin();
}

}  // namespace footfall::server
