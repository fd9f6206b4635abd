#include "server/control/registry.hpp"

#include <algorithm>
#include <ctime>
#include <future>
#include <utility>

#include <spdlog/spdlog.h>
#include <nlohmann/json.hpp>

#include "server/control/documents.hpp"
#include "server/host/catalogue.hpp"

namespace footfall::server {

Registry::Registry(RecordFolder* recordings)
    : recordings_{recordings},
      results_{recordings != nullptr
                   ? std::filesystem::absolute(recordings->path()).lexically_normal()
                   : "",
               recordings != nullptr && recordings->has_limit()},
      thread_{[this] { run(); }} {
    if (recordings_ != nullptr) {
        recordings_->remember_files();
    }
}

Registry::~Registry() {
    queue({});
    thread_.join();
}

void Registry::queue(std::function<void()> job) {
    const std::scoped_lock lock{jobs_mutex_};
    jobs_.push_back(std::move(job));
    queued_.notify_one();
}

void Registry::run() {
    while (true) {
        std::unique_lock lock{jobs_mutex_};
        queued_.wait(lock, [&] { return !jobs_.empty(); });
        const std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        if (!job) {
            return;
        }
        job();
    }
}

void Registry::flush() {
    const auto reached = std::make_shared<std::promise<void>>();
    std::future<void> done = reached->get_future();
    queue([reached] { reached->set_value(); });
    done.wait();
    if (recordings_ != nullptr) {
        recordings_->flush();
    }
}

void Registry::load() {
    if (recordings_ != nullptr) {
        results_.load();
        left_ = left_journals(recordings_->path());
    }
}

void Registry::restore(RoomPlan& plan) {
    auto node = left_.extract(plan.description.lineage.id);
    if (!node) {
        return;
    }
    const LeftJournal& left = node.mapped();
    plan.kicked = left.history.kicked;
    if (left.match.order) {
        plan.max_players = left.match.order->max_players;
        plan.waits = plan.resume_from->world.next_player_id == World{}.next_player_id;
    }
    const std::scoped_lock lock{mutex_};
    entries_[left.match.id] = {left.match, left.history};
    queue([this, left] {
        open_journal(left.match, left.history);
        if (journals_.at(left.match.id).is_sound()) {
            left.remove();
        }
    });
}

void Registry::settle(bool has_resumed) {
    for (const auto& [id, left] : std::exchange(left_, {})) {
        if (results_.has(id)) {
            left.remove();
        } else if (!left.ending.empty()) {
            spdlog::info("session {:?} was ending when its server stopped; it has its result now",
                         left.match.name);
            if (results_.publish(left.ending)) {
                left.remove();
            }
        } else if (has_resumed && recordings_->files_of(id).empty()) {
            spdlog::warn("cannot resume session {:?}: it has no recording", left.match.name);
            left.remove();
        }
    }
}

void Registry::open_journal(const Match& match, const MatchHistory& history) {
    if (recordings_ != nullptr) {
        journals_.try_emplace(match.id, recordings_->path(), match, history);
    }
}

void Registry::with_journal(std::uint64_t id, std::function<void(Journal&)> write) {
    queue([this, id, write = std::move(write)] {
        if (const auto found = journals_.find(id); found != journals_.end()) {
            write(found->second);
        }
    });
}

void Registry::prepare(const Match& match) {
    {
        const std::scoped_lock lock{mutex_};
        entries_[match.id] = {match};
    }
    queue([this, match] { open_journal(match, {}); });
    flush();
}

void Registry::discard(std::uint64_t id) {
    with_journal(id, [this, id](Journal& journal) {
        journal.remove();
        journals_.erase(id);
    });
    const std::scoped_lock lock{mutex_};
    entries_.erase(id);
}

void Registry::started(const std::shared_ptr<Room>& room) {
    const std::scoped_lock lock{mutex_};
    const auto [entry, is_new] = entries_.try_emplace(room->id());
    entry->second.room = room;
    if (is_new) {
        entry->second.match = {room->name(), room->id(), level_name_of(room->level_name()),
                               std::time(nullptr)};
        queue([this, match = entry->second.match] { open_journal(match, {}); });
    }
}

void Registry::kicked(const Room& room, std::uint64_t client_id) {
    const std::scoped_lock lock{mutex_};
    if (entries_.at(room.id()).history.kicked.insert(client_id).second) {
        with_journal(room.id(), [client_id](Journal& journal) { journal.add_kick(client_id); });
    }
}

void Registry::departed(const Room& room, const Standing& standing) {
    const std::scoped_lock lock{mutex_};
    entries_.at(room.id()).history.add(standing);
    with_journal(room.id(), [standing](Journal& journal) { journal.add_departure(standing); });
}

void Registry::ended(const std::shared_ptr<Room>& room, Ending ending) {
    const std::scoped_lock lock{mutex_};
    entries_.at(room->id()).is_ending = true;
    queue([this, room, ending] { conclude(*room, ending); });
}

// A crash may come between any two steps. While the recording is open, the session is resumed. From
// then on the journal has its result, until that has a file of its own.
void Registry::conclude(Room& room, Ending ending) {
    Scoreboard last = room.conclude();
    std::unique_lock lock{mutex_};
    Entry entry = entries_.at(room.id());
    lock.unlock();
    for (Standing& standing : room.take_departures()) {
        entry.history.add(std::move(standing));
    }
    nlohmann::json json = ended_document(entry.match, entry.history, std::move(last), ending);
    const auto with_recordings = [&] {
        json["recordings"] = nlohmann::json::array();
        if (recordings_ != nullptr) {
            recordings_->flush();
            for (const std::filesystem::path& file : recordings_->files_of(room.id())) {
                json["recordings"].push_back(file.filename().string());
            }
        }
        return json_line(json);
    };
    auto journal = journals_.extract(room.id());
    if (journal) {
        journal.mapped().add_ending(with_recordings());
    }
    room.close();
    if (results_.publish(with_recordings()) && journal) {
        journal.mapped().remove();
    }
    if (recordings_ != nullptr) {
        recordings_->forget(room.id());
    }
    lock.lock();
    entries_.erase(room.id());
    concluded_.notify_all();
}

bool Registry::is_spent(const std::string& name) const {
    const std::scoped_lock lock{mutex_};
    const std::shared_ptr<const MatchResult> result = results_.named(name);
    return (result && result->match.order) || std::ranges::any_of(entries_, [&](const auto& one) {
               const Entry& entry = one.second;
               return entry.is_ending && entry.match.order && entry.match.name == name;
           });
}

std::optional<Registry::Found> Registry::find(const std::string& name) const {
    std::unique_lock lock{mutex_};
    const Entry* live = nullptr;
    concluded_.wait(lock, [&] {
        bool is_ending = false;
        for (const auto& [id, entry] : entries_) {
            if (entry.room && entry.match.name == name) {
                live = entry.is_ending ? live : &entry;
                is_ending = is_ending || entry.is_ending;
            }
        }
        return live != nullptr || !is_ending;
    });
    if (live != nullptr) {
        return Found{live->match, live->room};
    }
    const std::shared_ptr<const MatchResult> result = results_.named(name);
    return result ? std::optional{Found{result->match, nullptr, result}} : std::nullopt;
}

void Registry::await_result(std::uint64_t id) const {
    std::unique_lock lock{mutex_};
    concluded_.wait(lock, [&] { return !entries_.contains(id); });
}

bool Registry::is_kicked(std::uint64_t id, std::uint64_t client_id) const {
    const std::scoped_lock lock{mutex_};
    const auto found = entries_.find(id);
    return found != entries_.end() && found->second.history.kicked.contains(client_id);
}

bool Registry::owes_results() const {
    const std::scoped_lock lock{mutex_};
    return results_.has_unfetched() ||
           std::ranges::any_of(entries_, [](const auto& one) { return one.second.is_ending; });
}

}  // namespace footfall::server
