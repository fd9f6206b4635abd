#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "proto/recording/header.hpp"
#include "proto/recording/source.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::recording {

/// The world before the commands of tick `world.tick`, and who is in it, in id order.
struct Keyframe {
    World world;
    std::vector<Member> members;
};

struct RecordedTick {
    std::uint64_t tick = 0;
    TickInput input;
    std::vector<Member> joined;  ///< One for each of the input's joins.
    std::uint64_t hash = 0;      ///< Of the world after the tick.
    /// That world for `load_world`, without its trails; empty unless the recording keeps states.
    std::vector<std::uint32_t> state;
};

/// From `first` up to, but not including, `end`.
struct TickRange {
    std::uint64_t first = 0;
    std::uint64_t end = 0;

    std::uint64_t size() const { return end - first; }
    bool contains(std::uint64_t tick) const { return first <= tick && tick < end; }
    bool operator==(const TickRange&) const = default;
};

/// A level, and the tree of its mesh.
struct Terrain {
    std::shared_ptr<const Level> level;
    std::shared_ptr<const LevelTree> tree;
};

/// Gives the level whose chunk has this payload checksum. If it does not know one, it calls `read`
/// once and builds on that. Those two steps are most of the cost of opening a recording.
using TerrainFinder = std::function<Result<Terrain>(std::uint64_t checksum,
                                                    const std::function<Result<Level>()>& read)>;

/// A finder that remembers nothing.
Result<Terrain> build_terrain(std::uint64_t checksum, const std::function<Result<Level>()>& read);

/// One that leaves out the tree, for a recording that is described but never played.
Result<Terrain> level_alone(std::uint64_t checksum, const std::function<Result<Level>()>& read);

struct OpenOptions {
    TerrainFinder find_terrain = build_terrain;
    /// Without this, the file's copy of a level that the finder knows is not read at all.
    bool checks_known_level = true;
};

/// An open recording. It never changes; copies are cheap, and any number of threads may read it.
class Recording {
public:
    /// Checks every chunk's checksum and builds the scene. A file that stops short opens as
    /// truncated; a damaged chunk or a newer format is an error. Ticks are read when asked for.
    static Result<Recording> open(std::shared_ptr<const Source> file,
                                  const OpenOptions& options = {});
    /// `owner` keeps the bytes alive.
    static Result<Recording> open(std::span<const std::uint8_t> bytes,
                                  std::shared_ptr<const void> owner);
    static Result<Recording> open(std::vector<std::uint8_t> bytes);

    const Description& description() const;
    const Build& build() const;
    const Scene& scene() const;  ///< The recorded level, tuning and tick rate.
    std::uint64_t seed() const;

    TickRange ticks() const;
    /// The ticks within that range that the writer lost, as to a full disk. A keyframe ends each.
    std::span<const TickRange> gaps() const;
    /// This tick, or in a gap the first after it.
    std::uint64_t next_kept(std::uint64_t tick) const;
    /// Whether its writer closed it.
    bool finished() const;
    /// Whether anything is missing, at the end or in a gap.
    bool truncated() const { return !finished() || !gaps().empty(); }

    std::uint64_t file_bytes() const;
    std::uint64_t level_bytes() const;  ///< The level's share of the file.

    /// Rising, from `ticks().first`.
    std::span<const std::uint64_t> keyframe_ticks() const;
    /// The last one at or before the tick; before the first, the first.
    Result<Keyframe> keyframe_before(std::uint64_t tick) const;

    /// The ticks of the chunk that holds this one.
    Result<std::vector<RecordedTick>> ticks_around(std::uint64_t tick) const;

private:
    struct Contents;
    explicit Recording(std::shared_ptr<const Contents> contents);
    std::shared_ptr<const Contents> contents_;
};

/// Reads a recording's ticks without simulating them, fastest in order.
class TickReader {
public:
    explicit TickReader(Recording recording) : recording_{std::move(recording)} {}

    /// The tick stays valid until the next call.
    Result<const RecordedTick*> at(std::uint64_t tick);

private:
    Recording recording_;
    std::vector<RecordedTick> chunk_;
};

struct Outline {
    Description description;
    std::uint64_t seed = 0;
    bool closed = false;  ///< By its writer.
};

/// Looks only at the two ends of a recording.
Result<Outline> read_outline(const Source& file);

/// The size of the part that comes before the first chunk with a wrong checksum.
std::uint64_t undamaged_bytes(const Source& file);

}  // namespace footfall::recording
