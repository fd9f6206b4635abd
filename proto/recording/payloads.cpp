#include "proto/recording/payloads.hpp"

#include <numeric>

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

/// Two for each join in a full chunk.
constexpr std::size_t max_chunk_tables = 1U << 18U;

template <class Table, class Item>
Result<Item> read_table(const Chunk& chunk, std::span<const std::uint8_t> payload,
                        Result<Item> (*read)(const Table&, const Chunk&)) {
    const auto bytes = codec::decompress(payload, max_chunk_bytes);
    if (!bytes) {
        return fail(damaged(chunk, bytes.error().message));
    }
    const Table* table = flat::verified_root<Table>(*bytes, max_chunk_tables);
    if (table == nullptr) {
        return fail(damaged(chunk, "it is not a valid FlatBuffer"));
    }
    return read(*table, chunk).map_error([&](const Error& error) {
        return damaged(chunk, error.message);
    });
}

Result<Chunk> required_chunk(ChunkScanner& scanner, Tag tag, const std::string& name) {
    const auto chunk = scanner.next();
    if (!chunk) {
        return fail(chunk.error());
    }
    if (!*chunk) {
        return fail("the recording is cut off inside " + name + ", before its first tick");
    }
    if ((*chunk)->tag != tag) {
        return fail(damaged(**chunk, name + " belongs here"));
    }
    return **chunk;
}

Member member_from(const recorded::Member& member) {
    return {member.player(), member.client_id(), flat::text_of(member.name(), max_name_bytes)};
}

Result<Header> header_from(const recorded::Header& stored, const Chunk& /*chunk*/) {
    Result<ScriptFiles> script = codec::decode_script(flat::bytes_of(stored.script()));
    if (!script) {
        return fail(script.error());
    }
    return codec::decode_tuning(flat::bytes_of(stored.tuning())).map([&](const Tuning& tuning) {
        return Header{
            .description = {.session = flat::text_of(stored.session(), max_name_bytes),
                            .level_name = flat::text_of(stored.level_name(), max_name_bytes),
                            .started_at = stored.started_at(),
                            .keeps_states = stored.keeps_states(),
                            .lineage = {stored.lineage(), stored.part()}},
            .build = {.rules_version = stored.rules_version(),
                      .fingerprint = stored.fingerprint(),
                      .writer = flat::text_of(stored.writer(), max_name_bytes)},
            .tuning = tuning,
            .tick_rate = stored.tick_rate(),
            .seed = stored.seed(),
            .script = *std::move(script)};
    });
}

Result<Keyframe> keyframe_from(const recorded::Keyframe& stored, const Chunk& chunk) {
    auto world = load_world(flat::copied<std::uint32_t>(stored.world()));
    if (!world) {
        return fail(world.error());
    }
    if (world->tick != chunk.tick || flat::size_of(stored.members()) != count_people(*world)) {
        return fail("its world has another tick or other players than the chunk names");
    }
    Keyframe keyframe{std::move(*world)};
    for (flatbuffers::uoffset_t i = 0; i < flat::size_of(stored.members()); ++i) {
        keyframe.members.push_back(member_from(*stored.members()->Get(i)));
        keyframe.members.back().player = keyframe.world.players[i].id;
    }
    return keyframe;
}

std::uint64_t sum_of(const std::vector<std::uint32_t>& counts) {
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

/// Moves the last commands of each tick to the NPCs that they are for.
bool take_npc_commands(const recorded::Ticks& stored, std::span<RecordedTick> ticks) {
    const auto counts = flat::copied<std::uint32_t>(stored.npc_counts());
    const auto ids = flat::copied<PlayerId>(stored.npc_ids());
    if (sum_of(counts) != ids.size() || (!counts.empty() && counts.size() != ticks.size())) {
        return false;
    }
    auto id = ids.begin();
    for (std::size_t i = 0; i < counts.size(); ++i) {
        TickInput& input = ticks[i].input;
        if (counts[i] > input.commands.size()) {
            return false;
        }
        for (const Command& command : std::span{input.commands}.last(counts[i])) {
            input.npc_commands.push_back({*id++, command});
        }
        input.commands.resize(input.commands.size() - counts[i]);
    }
    return true;
}

bool take_commands(const recorded::Ticks& stored, std::span<RecordedTick> ticks) {
    const auto counts = flat::copied<std::uint32_t>(stored.command_counts());
    const auto planes = flat::bytes_of(stored.commands());
    const auto more = flat::bytes_of(stored.more_buttons());
    if (counts.size() != ticks.size() || std::ranges::max(counts) > max_players ||
        sum_of(counts) * plane_count(Planes::first_release) != planes.size() ||
        (!more.empty() && sum_of(counts) * plane_count(Planes::more_buttons) != more.size())) {
        return false;
    }
    std::vector<Command> commands(planes.size() / plane_count(Planes::first_release));
    commands_from_planes(Planes::first_release, planes, counts, commands);
    if (!more.empty()) {
        commands_from_planes(Planes::more_buttons, more, counts, commands);
    }
    auto next = commands.begin();
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        ticks[i].input.commands.assign(next, next + counts[i]);
        next += counts[i];
    }
    return take_npc_commands(stored, ticks);
}

/// Many joins or messages could share one stored table, so a chunk has a total to spend on them.
Result<Table> take_table(const flatbuffers::Vector<std::uint8_t>* stored, std::size_t& bytes_left) {
    Result<Table> table = codec::decode_table(flat::bytes_of(stored));
    const std::size_t bytes = flat::size_of(stored) + (table ? size_of(*table) : 0);
    if (bytes > bytes_left) {
        return fail("its tables are too large");
    }
    bytes_left -= bytes;
    return table;
}

Result<> take_tables(const recorded::Ticks& stored, std::span<RecordedTick> ticks) {
    std::size_t bytes_left = max_chunk_bytes;
    std::vector<std::size_t> joins_taken(ticks.size());
    for (flatbuffers::uoffset_t i = 0; i < flat::size_of(stored.joins()); ++i) {
        const recorded::Join& join = *stored.joins()->Get(i);
        Result<Table> params = take_table(join.params(), bytes_left);
        if (!params) {
            return fail(params.error());
        }
        ticks[join.tick()].input.joins[joins_taken[join.tick()]++].params = std::move(*params);
    }
    for (flatbuffers::uoffset_t i = 0; i < flat::size_of(stored.messages()); ++i) {
        const recorded::Message& message = *stored.messages()->Get(i);
        Result<Table> fields = take_table(message.fields(), bytes_left);
        if (!fields || message.tick() >= ticks.size()) {
            return fail(fields ? Error{"a message lies outside its ticks"} : fields.error());
        }
        ticks[message.tick()].input.messages.push_back(
            {message.player(), flat::text_of(message.name(), max_name_bytes), std::move(*fields)});
    }
    return {};
}

bool take_leaves_and_joins(const recorded::Ticks& stored, std::span<RecordedTick> ticks) {
    for (const auto& leave : flat::copied<recorded::Leave>(stored.leaves())) {
        if (leave.tick() >= ticks.size()) {
            return false;
        }
        ticks[leave.tick()].input.leaves.push_back(leave.player());
    }
    for (flatbuffers::uoffset_t i = 0; i < flat::size_of(stored.joins()); ++i) {
        const recorded::Join& join = *stored.joins()->Get(i);
        if (join.tick() >= ticks.size() || join.member() == nullptr) {
            return false;
        }
        RecordedTick& tick = ticks[join.tick()];
        tick.joined.push_back(member_from(*join.member()));
        Join& input = tick.input.joins.emplace_back(Join{.id = join.member()->player()});
        if (join.position() != nullptr) {
            input.position = std::bit_cast<Vec3>(*join.position());
        }
        if (join.facing() != nullptr) {
            input.yaw = join.facing()->yaw();
        }
    }
    return true;
}

bool take_states(const recorded::Ticks& stored, std::span<RecordedTick> ticks) {
    const auto sizes = flat::copied<std::uint32_t>(stored.state_sizes());
    if (sizes.empty()) {
        return true;
    }
    if (sizes.size() != ticks.size() || sum_of(sizes) != flat::size_of(stored.states())) {
        return false;
    }
    std::vector<std::uint32_t> state;
    flatbuffers::uoffset_t next = 0;
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        state.resize(sizes[i]);
        for (std::uint32_t& word : state) {
            word ^= stored.states()->Get(next++);
        }
        ticks[i].state = state;
    }
    return true;
}

Result<std::vector<RecordedTick>> ticks_from(const recorded::Ticks& stored, const Chunk& chunk) {
    if (flat::size_of(stored.hashes()) != chunk.tick_count) {
        return fail("it lacks a hash for each tick");
    }
    std::vector<RecordedTick> ticks;
    ticks.reserve(chunk.tick_count);
    for (const std::uint64_t hash : flat::copied<std::uint64_t>(stored.hashes())) {
        ticks.push_back({.tick = chunk.tick + ticks.size(), .hash = hash});
    }
    if (!take_commands(stored, ticks)) {
        return fail("its commands do not match their counts");
    }
    if (!take_leaves_and_joins(stored, ticks)) {
        return fail("a join or a leave lies outside its ticks");
    }
    if (!take_states(stored, ticks)) {
        return fail("its states do not match their sizes");
    }
    return take_tables(stored, ticks).map([&] { return std::move(ticks); });
}

}  // namespace

Result<Header> read_header(ChunkScanner& scanner) {
    auto header =
        required_chunk(scanner, header_tag, "the header").and_then([&](const Chunk& chunk) {
            return read_table(chunk, scanner.payload(), header_from);
        });
    if (header) {
        header->build.format_version = scanner.version();
    }
    return header;
}

Result<Level> read_level(ChunkScanner& scanner) {
    return required_chunk(scanner, level_tag, "the level").and_then([&](const Chunk& chunk) {
        return codec::decompress(scanner.payload(), codec::max_cooked_level_bytes)
            .and_then(codec::decode_level)
            .map_error([&](const Error& error) { return damaged(chunk, error.message); });
    });
}

Result<Keyframe> read_keyframe(const Source& file, const Chunk& chunk) {
    std::vector<std::uint8_t> buffer;
    return read_payload(file, chunk, buffer).and_then([&](auto payload) {
        return read_table(chunk, payload, keyframe_from);
    });
}

Result<std::vector<RecordedTick>> read_ticks(const Source& file, const Chunk& chunk) {
    std::vector<std::uint8_t> buffer;
    return read_payload(file, chunk, buffer).and_then([&](auto payload) {
        return read_table(chunk, payload, ticks_from);
    });
}

}  // namespace footfall::recording
