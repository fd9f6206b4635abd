#pragma once

#include <memory>
#include <span>

#include "proto/recording/header.hpp"
#include "proto/recording/sink.hpp"
#include "sim/tick/scene.hpp"

namespace footfall::recording {

/// A chunk is handed to the sink this many times in each second of play.
inline constexpr std::uint32_t chunks_per_second = 2;
inline constexpr std::uint32_t keyframe_seconds = 5;

/// A level as recordings hold it. That takes a while for a large one, so sessions share it.
SharedBytes level_chunk(const Level& level);

/// Turns a match into a recording's bytes. It does no I/O, its memory does not grow with the length
/// of the match, and a steady tick allocates nothing.
class Recorder {
public:
    /// Starts from `world`, at whatever tick it is, where `members` names the players in it.
    /// The sink must outlive the recorder. `level` is `level_chunk(*scene.level)`, or null.
    Recorder(Sink& sink, const Description& description, const Scene& scene, const World& world,
             std::span<const Member> members = {}, const SharedBytes& level = nullptr);
    ~Recorder();
    Recorder(Recorder&&) noexcept;
    Recorder& operator=(Recorder&&) noexcept;

    /// Call after each `Simulator::step`, with its input and the world that it left. `joined`
    /// names any of the input's joins.
    void record(const TickInput& input, const World& world, std::span<const Member> joined = {});

    /// Hands the sink the ticks that it does not have yet.
    void flush();

    /// Ends the file; `world` is as the last `record` had it. Without this, the file is truncated.
    void finish(const World& world);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace footfall::recording
