#include "proto/recording/recorder.hpp"

#include <cassert>

#include "proto/recording/chunk.hpp"
#include "proto/recording/command_planes.hpp"
#include "proto/recording/roster.hpp"
#include "proto/scene/codec.hpp"
#include "proto/scene/compression.hpp"
#include "proto/scene/flat.hpp"
#include "proto/scene/script_codec.hpp"
#include "proto/scene/table_codec.hpp"
#include "proto/schema/recording_generated.h"
#include "sim/state/fields.hpp"

namespace footfall::recording {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

/// A crowded chunk is closed early at this size, so that one more tick still fits the limit.
constexpr std::size_t full_chunk_bytes = max_chunk_bytes / 4;

// Each part is a statement of its own: compilers differ in the order of a call's arguments, and
// that order would show in the bytes.
auto put_text(Builder& builder, std::string_view text) {
    return builder.CreateString(text.data(), std::min(text.size(), max_name_bytes));
}

auto put_member(Builder& builder, const Member& member) {
    const auto name = put_text(builder, member.name);
    return recorded::CreateMember(builder, member.player, member.client_id, name);
}

auto put_table(Builder& builder, const Table& table) {
    return table.empty() ? 0 : builder.CreateVector(codec::encode_table(table));
}

void put_header(Builder& builder, const Description& description, const Build& build,
                const Scene& scene, std::uint64_t seed) {
    const auto tuning = builder.CreateVector(codec::encode_tuning(scene.tuning));
    const auto session = put_text(builder, description.session);
    const auto level_name = put_text(builder, description.level_name);
    const auto writer = put_text(builder, build.writer);
    const auto script =
        scene.script ? builder.CreateVector(codec::encode_script(scene.script->files)) : 0;
    builder.Finish(recorded::CreateHeader(
        builder, build.rules_version, build.fingerprint, scene.tick_rate, seed, tuning,
        description.keeps_states, session, level_name, writer, description.started_at, script,
        description.lineage.id, description.lineage.part));
}

}  // namespace

/// The ticks of the chunk that is being filled.
class PendingTicks {
public:
    std::uint32_t count() const { return static_cast<std::uint32_t>(hashes_.size()); }

    /// Where they have no effect they are left out, so that the first release can read the file.
    void keep_more_buttons(bool keep) { keeps_more_buttons_ = keep; }

    bool full() const {
        return commands_.size() * (sizeof(Command) + sizeof(PlayerId)) + table_bytes_ +
                   states_.size() * sizeof(std::uint32_t) + joins_.size() * (max_name_bytes + 64) +
                   leaves_.size() * sizeof(leaves_[0]) >
               full_chunk_bytes;
    }

    void add(const TickInput& input, std::span<const Member> joined, std::uint64_t hash) {
        for (const PlayerId player : input.leaves) {
            leaves_.emplace_back(count(), player);
        }
        for (const Join& join : input.joins) {
            joins_.push_back({count(), join, member_for(join.id, joined)});
            table_bytes_ += 2 * size_of(join.params);
        }
        for (const Message& message : input.messages) {
            messages_.emplace_back(count(), message);
            table_bytes_ += max_name_bytes + 2 * size_of(message.fields);
        }
        commands_.insert(commands_.end(), input.commands.begin(), input.commands.end());
        for (const auto& [id, command] : input.npc_commands) {
            npc_ids_.push_back(id);
            commands_.push_back(command);
        }
        npc_counts_.push_back(static_cast<std::uint32_t>(input.npc_commands.size()));
        command_counts_.push_back(static_cast<std::uint32_t>(input.commands.size()) +
                                  npc_counts_.back());
        hashes_.push_back(hash);
    }

    void add_state(const World& world) {
        bare_world_ = world;
        bare_world_.trails.clear();
        save_world(bare_world_, state_);
        previous_state_.resize(state_.size());
        for (std::size_t i = 0; i < state_.size(); ++i) {
            states_.push_back(state_[i] ^ previous_state_[i]);
        }
        state_sizes_.push_back(static_cast<std::uint32_t>(state_.size()));
        previous_state_.swap(state_);
    }

    /// Finishes the builder's buffer, and starts again with no ticks.
    void move_to(Builder& builder) {
        const auto hashes = builder.CreateVector(hashes_);
        const auto command_counts = builder.CreateVector(command_counts_);
        const auto commands = put_planes(builder, Planes::first_release);
        const auto leaves = leaves_.empty() ? 0 : builder.CreateVectorOfStructs(leaves_);
        const auto joins = joins_.empty() ? 0 : put_joins(builder);
        const auto state_sizes = states_.empty() ? 0 : builder.CreateVector(state_sizes_);
        const auto states = states_.empty() ? 0 : builder.CreateVector(states_);
        const auto more_buttons =
            has_more_buttons() ? put_planes(builder, Planes::more_buttons) : 0;
        const auto npc_counts = npc_ids_.empty() ? 0 : builder.CreateVector(npc_counts_);
        const auto npc_ids = npc_ids_.empty() ? 0 : builder.CreateVector(npc_ids_);
        const auto messages = messages_.empty() ? 0 : put_messages(builder);
        builder.Finish(recorded::CreateTicks(builder, hashes, command_counts, commands, leaves,
                                             joins, state_sizes, states, more_buttons, npc_counts,
                                             npc_ids, messages));
        clear(hashes_, command_counts_, commands_, leaves_, joins_, state_sizes_, states_,
              previous_state_, npc_counts_, npc_ids_, messages_);
        table_bytes_ = 0;
    }

private:
    struct NamedJoin {
        std::uint32_t tick;
        Join join;
        Member member;
    };

    static void clear(auto&... vectors) { (vectors.clear(), ...); }

    template <class Item>
    using Stored = flatbuffers::Offset<flatbuffers::Vector<Item>>;

    bool has_more_buttons() const {
        return keeps_more_buttons_ && std::ranges::any_of(commands_, [](const Command& command) {
                   return command != first_release_command(command);
               });
    }

    Stored<std::uint8_t> put_planes(Builder& builder, Planes part) const {
        std::uint8_t* planes = nullptr;
        const std::size_t bytes = commands_.size() * plane_count(part);
        const auto stored = builder.CreateUninitializedVector(bytes, &planes);
        commands_to_planes(part, commands_, command_counts_, {planes, bytes});
        return stored;
    }

    Stored<flatbuffers::Offset<recorded::Message>> put_messages(Builder& builder) const {
        std::vector<flatbuffers::Offset<recorded::Message>> tables;
        for (const auto& [tick, message] : messages_) {
            const auto name = put_text(builder, message.name);
            const auto fields = put_table(builder, message.fields);
            tables.push_back(recorded::CreateMessage(builder, tick, message.from, name, fields));
        }
        return builder.CreateVector(tables);
    }

    Stored<flatbuffers::Offset<recorded::Join>> put_joins(Builder& builder) const {
        std::vector<flatbuffers::Offset<recorded::Join>> tables;
        for (const auto& [tick, join, member] : joins_) {
            const auto who = put_member(builder, member);
            const auto params = put_table(builder, join.params);
            const auto position = std::bit_cast<recorded::Place>(join.position.value_or(Vec3{}));
            const recorded::Facing facing{join.yaw.value_or(0)};
            tables.push_back(recorded::CreateJoin(builder, tick, who,
                                                  join.position ? &position : nullptr,
                                                  join.yaw ? &facing : nullptr, params));
        }
        return builder.CreateVector(tables);
    }

    std::vector<std::uint64_t> hashes_;
    std::vector<std::uint32_t> command_counts_;
    std::vector<Command> commands_;
    std::vector<recorded::Leave> leaves_;
    std::vector<NamedJoin> joins_;
    std::vector<std::uint32_t> npc_counts_;
    std::vector<PlayerId> npc_ids_;
    std::vector<std::pair<std::uint32_t, Message>> messages_;
    std::size_t table_bytes_ = 0;
    bool keeps_more_buttons_ = false;
    std::vector<std::uint32_t> state_sizes_;
    std::vector<std::uint32_t> states_;

    World bare_world_;
    std::vector<std::uint32_t> state_;
    std::vector<std::uint32_t> previous_state_;
};

struct Recorder::Parts {
    Sink& sink;
    bool keeps_states;
    std::uint32_t tick_rate;
    std::uint64_t next_tick;

    std::uint64_t keyframe_tick = 0;
    std::vector<Member> roster;
    PendingTicks pending;

    Builder builder{64U << 10U};
    codec::Compressor compressor;
    std::vector<std::uint8_t> chunk;
    std::vector<std::uint32_t> hash_scratch;
    std::vector<std::uint32_t> words;
    std::vector<flatbuffers::Offset<recorded::Member>> member_tables;

    /// Makes a chunk of the builder's buffer.
    std::span<const std::uint8_t> pack(const ChunkLabel& label) {
        chunk.resize(chunk_header_bytes);
        compressor.append(flat::bytes_of(builder), chunk);
        builder.Clear();
        seal_chunk(label, chunk);
        return chunk;
    }

    void write_ticks() {
        if (const std::uint32_t count = pending.count(); count > 0) {
            pending.move_to(builder);
            sink.write(pack({ticks_tag, next_tick - count, count}), false);
        }
    }

    void write_keyframe(const World& world) {
        write_ticks();
        member_tables.clear();
        for (const Member& member : roster) {
            member_tables.push_back(put_member(builder, member));
        }
        save_world(world, words);
        builder.Finish(recorded::CreateKeyframeDirect(builder, &words, &member_tables));
        sink.write(pack({keyframe_tag, world.tick}), true);
        keyframe_tick = world.tick;
    }
};

SharedBytes level_chunk(const Level& level) {
    std::vector<std::uint8_t> chunk(chunk_header_bytes);
    codec::Compressor{}.append(codec::encode_level(level, codec::Labels::kept), chunk);
    chunk.shrink_to_fit();
    seal_chunk({level_tag}, chunk);
    return std::make_shared<const std::vector<std::uint8_t>>(std::move(chunk));
}

Recorder::Recorder(Sink& sink, const Description& description, const Scene& scene,
                   const World& world, std::span<const Member> members, const SharedBytes& level)
    : parts_{new Parts{sink, description.keeps_states, scene.tick_rate, world.tick}} {
    const Build own = this_build(scene);
    parts_->pending.keep_more_buttons(own.format_version > 1);
    put_header(parts_->builder, description, description.copied_from.value_or(own), scene,
               world.seed);
    parts_->pack({header_tag});
    const auto start = signature(own.format_version);
    parts_->chunk.insert(parts_->chunk.begin(), start.begin(), start.end());
    sink.begin(parts_->chunk, level ? level : level_chunk(*scene.level));

    for (const Player& player : std::span{world.players}.first(count_people(world))) {
        parts_->roster.push_back(member_for(player.id, members));
    }
    parts_->write_keyframe(world);
}

Recorder::~Recorder() = default;
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;

void Recorder::record(const TickInput& input, const World& world, std::span<const Member> joined) {
    Parts& parts = *parts_;
    assert(world.tick == parts.next_tick + 1);
    parts.next_tick = world.tick;
    update_roster(parts.roster, input, joined);
    parts.pending.add(input, joined, hash_world(world, parts.hash_scratch));
    if (parts.keeps_states) {
        parts.pending.add_state(world);
    }
    if (world.tick - parts.keyframe_tick >= keyframe_seconds * parts.tick_rate) {
        parts.write_keyframe(world);
    } else if (parts.pending.count() >= parts.tick_rate / chunks_per_second ||
               parts.pending.full()) {
        parts.write_ticks();
    }
}

void Recorder::flush() {
    parts_->write_ticks();
}

void Recorder::finish(const World& world) {
    assert(world.tick == parts_->next_tick);
    if (world.tick != parts_->keyframe_tick) {
        parts_->write_keyframe(world);
    }
    std::array<std::uint8_t, chunk_header_bytes> end{};
    seal_chunk({end_tag, world.tick}, end);
    parts_->sink.write(end, false);
}

}  // namespace footfall::recording
