#include "server/host/resume.hpp"

#include <algorithm>
#include <set>
#include <thread>

#include <spdlog/spdlog.h>

#include "proto/recording/playback.hpp"
#include "proto/recording/recorder.hpp"
#include "proto/scene/codec.hpp"
#include "proto/snapshot/record.hpp"
#include "server/archive/parallel.hpp"
#include "server/archive/recording_file.hpp"
#include "server/archive/terrain_shelf.hpp"
#include "sim/text/plural.hpp"

namespace footfall::server {
namespace {

/// Each holds a file open, and only so many descriptors are sure to be free.
constexpr std::size_t max_resume_threads = 8;

/// The whole recording or, as after a power cut, what comes before its first damaged chunk.
Result<recording::Recording> salvage(const std::filesystem::path& file,
                                     const recording::OpenOptions& options) {
    auto whole = archive::open_recording(file, options);
    if (whole) {
        return whole;
    }
    auto start = archive::salvage_recording(file, options);
    if (!start) {
        return whole;
    }
    spdlog::warn("{}; using what comes before it", whole.error().message);
    return start;
}

/// A session as one file leaves it. Of its venue, the plan has only the scene.
struct Rebuilt {
    RoomPlan plan;
    const Interruption::File* file = nullptr;
    bool has_ended = false;

    std::uint64_t tick() const { return plan.resume_from->world.tick; }
};

Result<Rebuilt> rebuild_from(const Interruption::File& file,
                             const recording::OpenOptions& options) {
    const auto stored = salvage(file.path, options);
    auto state = stored.and_then([&](const recording::Recording& recording) {
        return recording::last_state(recording).map_error(archive::in_file(file.path));
    });
    if (!state) {
        return fail(state.error());
    }
    // A scenario's recording may have more.
    if (state->members.size() > snapshot::max_player_slots) {
        return fail(fmt::format("{}: it has {} players, and a session holds at most {}",
                                file.path.string(), state->members.size(),
                                snapshot::max_player_slots));
    }
    return Rebuilt{{.venue = {stored->scene()},
                    .description = stored->description(),
                    .seed = stored->seed(),
                    .resume_from = std::move(*state)},
                   &file,
                   stored->finished()};
}

/// From the latest file that can be read. Among copies, that is the one that goes on the longest.
std::optional<Rebuilt> rebuild(const Interruption& interruption,
                               const recording::OpenOptions& options) {
    std::optional<Rebuilt> best;
    for (const Interruption::File& file : interruption.files) {
        if (best && best->file->rank != file.rank) {
            break;
        }
        Result<Rebuilt> rebuilt = rebuild_from(file, options);
        if (!rebuilt) {
            spdlog::error("cannot resume from {}", rebuilt.error().message);
        } else if (!best || std::pair{rebuilt->tick(), !rebuilt->has_ended} >
                                std::pair{best->tick(), !best->has_ended}) {
            best = std::move(*rebuilt);
        }
    }
    if (best && best->has_ended && best->file->rank == interruption.files.front().rank) {
        spdlog::warn("cannot resume from {}: its session had ended; only stray bytes follow that",
                     best->file->path.string());
        return std::nullopt;
    }
    return best;
}

/// Takes scenes that share their level if it is the same.
bool is_same_game(const Scene& a, const Scene& b) {
    return a.level == b.level && a.tick_rate == b.tick_rate &&
           (a.script && b.script ? a.script->files == b.script->files : a.script == b.script) &&
           codec::encode_tuning(a.tuning) == codec::encode_tuning(b.tuning);
}

Venue venue_for(const Scene& scene, std::vector<Venue>& known) {
    recording::SharedBytes level_chunk;
    for (const Venue& venue : known) {
        if (is_same_game(venue.scene, scene)) {
            return venue;
        }
        level_chunk = venue.scene.level == scene.level ? venue.level_chunk : level_chunk;
    }
    return known.emplace_back(
        Venue{scene, host_scene(scene),
              level_chunk ? level_chunk : recording::level_chunk(*scene.level)});
}

}  // namespace

std::vector<RoomPlan> plans_to_resume(std::span<const Interruption> interruptions,
                                      const Venue& usual, std::size_t most) {
    // The sessions keep their levels anyway, so the shelf need forget none.
    archive::TerrainShelf shelf{SIZE_MAX};
    shelf.add({usual.scene.level, usual.scene.tree},
              usual.level_chunk ? std::span{*usual.level_chunk} : std::span<const std::uint8_t>{});
    const recording::OpenOptions options{.find_terrain = shelf.finder(),
                                         .checks_known_level = false};
    const std::size_t threads =
        std::min<std::size_t>(std::thread::hardware_concurrency(), max_resume_threads);
    std::vector<Venue> venues{usual};
    std::set<std::string> names;
    std::vector<RoomPlan> plans;
    const auto pass_over = [](const Interruption& interruption, std::string_view cause) {
        spdlog::warn("not resuming session {:?} from {}: {}", interruption.session,
                     interruption.files.front().path.string(), cause);
    };
    while (!interruptions.empty() && plans.size() < most) {
        std::vector<std::optional<Rebuilt>> batch(
            std::min(interruptions.size(), most - plans.size()));
        archive::in_parallel(batch.size(), threads,
                             [&](std::size_t i) { batch[i] = rebuild(interruptions[i], options); });
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if (!batch[i]) {
                continue;
            }
            if (!names.insert(interruptions[i].session).second) {
                pass_over(interruptions[i], "a later session of that name is resumed");
                continue;
            }
            RoomPlan& plan = plans.emplace_back(std::move(batch[i]->plan));
            plan.venue = venue_for(plan.venue.scene, venues);
            plan.description.lineage = interruptions[i].next;
            spdlog::info("resuming session {:?} at tick {} with {}, from {}",
                         interruptions[i].session, plan.resume_from->world.tick,
                         quantity(plan.resume_from->members.size(), "player"),
                         batch[i]->file->path.string());
        }
        interruptions = interruptions.subspan(batch.size());
    }
    for (const Interruption& interruption : interruptions) {
        pass_over(interruption, "that would pass --max-sessions");
    }
    return plans;
}

}  // namespace footfall::server
