#include "tools/commands/bench/race/race.hpp"

#include <ctime>

namespace footfall::bench {
namespace {

constexpr std::size_t ticks_in_a_turn = 20;
/// A capsule that is this far away after one turn has respawned, not travelled.
constexpr float respawn_metres = 5;

/// A contender, with the time it has taken and the distance its capsules have gone.
class Runner {
public:
    explicit Runner(const Entry& entry)
        : workload_{*entry.workload},
          contender_{entry.make(workload_)},
          places_(workload_.starts.size()) {}

    void play(std::size_t first, std::size_t end) {
        const double start = processor_seconds();
        for (std::size_t tick = first; tick < end; ++tick) {
            contender_->tick(workload_.commands[tick]);
        }
        const double seconds = processor_seconds() - start;
        double metres = 0;
        for (std::size_t i = 0; i < places_.size(); ++i) {
            const Vec2 place = horizontal(contender_->position(i));
            const float way = length(place - places_[i]);
            metres += way < respawn_metres ? way : 0;
            places_[i] = place;
        }
        if (first >= warm_up_ticks) {
            seconds_ += seconds;
            metres_ += metres;
            capsule_ticks_ += static_cast<double>((end - first) * places_.size());
        }
    }

    Lap lap() const {
        return {1e6 * seconds_ / capsule_ticks_,
                metres_ / capsule_ticks_ * workload_.scene.tick_rate};
    }

private:
    const Workload& workload_;
    std::unique_ptr<Contender> contender_;
    std::vector<Vec2> places_;
    double seconds_ = 0;
    double metres_ = 0;
    double capsule_ticks_ = 0;
};

}  // namespace

double processor_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

std::vector<Lap> race(std::span<const Entry> entries) {
    std::vector<Runner> runners(entries.begin(), entries.end());
    const std::size_t ticks = entries.front().workload->commands.size();
    for (std::size_t first = 0; first < ticks; first += ticks_in_a_turn) {
        for (Runner& runner : runners) {
            runner.play(first, std::min(first + ticks_in_a_turn, ticks));
        }
    }
    std::vector<Lap> laps(runners.size());
    std::ranges::transform(runners, laps.begin(), &Runner::lap);
    return laps;
}

}  // namespace footfall::bench
