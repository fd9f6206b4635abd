#include <xxhash.h>

#include "proto/recording/chunk.hpp"
#include "proto/recording/command_planes.hpp"
#include "proto/scene/codec.hpp"
#include "proto/scene/compression.hpp"
#include "proto/scene/flat.hpp"
#include "proto/schema/recording_generated.h"
#include "tests/recording/match.hpp"

namespace footfall::test {
namespace {

using namespace recording;

/// A little over a second of one player, at 20 Hz.
std::vector<std::uint8_t> short_recording() {
    MemorySink sink;
    RecordedMatch match{sink, flat_scene(default_tuning(), 20)};
    match.join(Vec3{}, "Ada");
    match.play(25, circling);
    match.finish();
    return sink.bytes;
}

std::vector<Chunk> chunks_of(std::span<const std::uint8_t> file) {
    std::vector<Chunk> chunks;
    const MemorySource source{file, nullptr};
    ChunkScanner scanner = must(ChunkScanner::open(source));
    while (const auto chunk = must(scanner.next())) {
        chunks.push_back(*chunk);
    }
    return chunks;
}

/// Gives the chunk at this index another payload, and the right checksums.
void replace_payload(std::vector<std::uint8_t>& file, std::size_t index,
                     std::span<const std::uint8_t> payload) {
    const Chunk old = chunks_of(file).at(index);
    std::vector<std::uint8_t> chunk(chunk_header_bytes + payload.size());
    std::ranges::copy(payload, chunk.begin() + chunk_header_bytes);
    seal_chunk(old, chunk);
    const auto start = file.begin() + static_cast<std::ptrdiff_t>(old.offset);
    file.insert(file.erase(start, start + chunk_header_bytes + old.payload_bytes), chunk.begin(),
                chunk.end());
}

/// As a later version might write it: with other rules, and a field after the last that we know.
std::vector<std::uint8_t> later_header() {
    flatbuffers::FlatBufferBuilder builder;
    const auto tuning = builder.CreateVector(codec::encode_tuning(default_tuning()));
    const auto writer = builder.CreateString("footfall 9.0.0");
    recorded::HeaderBuilder header{builder};
    header.add_rules_version(900);
    header.add_tick_rate(20);
    header.add_tuning(tuning);
    header.add_writer(writer);
    builder.AddElement<std::uint64_t>(flatbuffers::FieldIndexToOffset(100), 7, 0);
    builder.Finish(header.Finish());
    return codec::compress(flat::bytes_of(builder));
}

std::uint64_t little_endian(std::span<const std::uint8_t> bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        value |= std::uint64_t{bytes[i]} << (8 * i);
    }
    return value;
}

}  // namespace

TEST_CASE("a recording is framed as its page says") {
    const std::vector<std::uint8_t> file = short_recording();
    CHECK(std::vector(file.begin(), file.begin() + 12) ==
          std::vector<std::uint8_t>{0x89, 'F', 'F', 'R', 13, 10, 26, 10, 2, 0, 0, 0});
    std::string outline;
    for (auto rest = std::span{file}.subspan(12); !rest.empty();) {
        const auto payload = rest.subspan(32, little_endian(rest.subspan(4, 4)));
        CHECK(little_endian(rest.subspan(16, 8)) == XXH3_64bits(payload.data(), payload.size()));
        CHECK(little_endian(rest.subspan(28, 4)) == (XXH3_64bits(rest.data(), 28) & 0xFFFFFFFF));
        outline += std::string{rest.begin(), rest.begin() + 4} + " " +
                   std::to_string(little_endian(rest.subspan(8, 8))) + "+" +
                   std::to_string(little_endian(rest.subspan(24, 4))) + " ";
        rest = rest.subspan(32 + payload.size());
    }
    CHECK(outline ==
          "HEAD 0+0 LEVL 0+0 KEYF 0+0 TICK 0+10 TICK 10+10 TICK 20+5 KEYF 25+0 DONE 25+0 ");
}

TEST_CASE("a match that the first release could have played is written in its format") {
    MemorySink sink;
    RecordedMatch match{sink, flat_scene(default_tuning(Rules{1}))};
    match.join({}, "Ada");
    match.play(10, [](const World& /*world*/, PlayerId /*player*/) {
        return Command{.forward = 10000, .pressed = ~0U, .held = ~0U};
    });
    match.finish();
    const Recording file = must(Recording::open(sink.bytes));
    CHECK(file.build().format_version == 1);
    CHECK(must(file.ticks_around(3)).at(3).input.commands.at(0) ==
          Command{.forward = 10000, .pressed = 0xFE, .held = 1});
    CHECK(must(verify(file, file.scene())).ticks == 10);
}

TEST_CASE("commands are stored as planes of zigzag differences, one player after another") {
    const std::vector<Command> commands{{.yaw = 5}, {.yaw = 300, .pressed = 2}, {.yaw = 4}};
    const std::vector<std::uint32_t> counts{2, 1};
    std::vector<std::uint8_t> planes(30);
    commands_to_planes(Planes::first_release, commands, counts, planes);
    // The yaw changes by 5, -1 and 300, which become 10, 1 and 600.
    CHECK(planes == std::vector<std::uint8_t>{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 10, 1, 88,
                                              0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0,  0, 0});
    std::vector<Command> back(3);
    commands_from_planes(Planes::first_release, planes, counts, back);
    CHECK(back == commands);
}

TEST_CASE("a recording cut at any byte is refused, or verifies as truncated up to its last chunk") {
    const std::vector<std::uint8_t> file = short_recording();
    const std::vector<Chunk> chunks = chunks_of(file);
    for (std::size_t size = 0; size < file.size(); ++size) {
        CAPTURE(size);
        const auto cut = Recording::open(std::span{file}.first(size), nullptr);
        REQUIRE(cut.has_value() == (size >= chunks[3].offset));
        if (cut) {
            std::uint64_t whole_ticks = 0;
            for (std::size_t i = 0; i + 1 < chunks.size() && chunks[i + 1].offset <= size; ++i) {
                whole_ticks += chunks[i].tick_count;
            }
            REQUIRE(cut->truncated());
            REQUIRE(must(verify(*cut, cut->scene())).ticks == whole_ticks);
        }
    }
}

TEST_CASE("a recording with any byte flipped is refused, and the chunk is named") {
    std::vector<std::uint8_t> file = short_recording();
    const std::vector<Chunk> chunks = chunks_of(file);
    for (std::size_t at = 0; at < file.size(); ++at) {
        const auto number =
            std::ranges::upper_bound(chunks, at, {}, &Chunk::offset) - chunks.begin();
        for (const unsigned flip : {1U << (at % 8), 0xFFU}) {
            CAPTURE(at);
            file[at] ^= static_cast<std::uint8_t>(flip);
            const auto opened = Recording::open(file, nullptr);
            REQUIRE_FALSE(opened.has_value());
            if (number > 0) {
                REQUIRE(refusal(opened).starts_with("chunk " + std::to_string(number) + " ("));
            }
            file[at] ^= static_cast<std::uint8_t>(flip);
        }
    }
}

TEST_CASE("a chunk that is missing, doubled or after the end is refused") {
    std::vector<std::uint8_t> file = short_recording();
    const std::vector<Chunk> chunks = chunks_of(file);
    const auto start = file.begin() + static_cast<std::ptrdiff_t>(chunks[4].offset);
    const std::vector second_run(start,
                                 file.begin() + static_cast<std::ptrdiff_t>(chunks[5].offset));
    std::string cause = "it does not follow on from the chunk before it";
    SUBCASE("missing") {
        file.erase(start, start + std::ssize(second_run));
    }
    SUBCASE("doubled") {
        file.insert(start, second_run.begin(), second_run.end());
    }
    SUBCASE("after the end") {
        file.insert(file.end(), second_run.begin(), second_run.end());
        cause = "more bytes follow";
    }
    CHECK(refusal(Recording::open(file)).ends_with(cause));
}

TEST_CASE("zeros in place of the last writes are a truncation") {
    std::vector<std::uint8_t> file = short_recording();
    std::fill(file.begin() + static_cast<std::ptrdiff_t>(chunks_of(file)[5].offset), file.end(), 0);
    const Recording recording = must(Recording::open(file));
    CHECK(recording.truncated());
    CHECK(recording.ticks().end == 20);
}

TEST_CASE("so are zeros from any sector on, even one inside a chunk") {
    MemorySink sink;
    RecordedMatch match{sink, flat_scene(default_tuning(), 20)};
    match.join(Vec3{});
    match.play(200, circling);
    const std::vector<Chunk> chunks = chunks_of(sink.bytes);
    int cuts = 0;
    for (std::size_t cut = (chunks[3].offset / 512 + 1) * 512; cut < chunks.back().offset;
         cut += 512, ++cuts) {
        std::vector<std::uint8_t> file = sink.bytes;
        std::fill(file.begin() + static_cast<std::ptrdiff_t>(cut), file.end(), 0);
        const Chunk& spoilt = *(std::ranges::upper_bound(chunks, cut, {}, &Chunk::offset) - 1);
        CHECK(must(Recording::open(file)).ticks().end == spoilt.tick);
    }
    CHECK(cuts >= 4);
}

TEST_CASE("a later version's file plays, and where it cannot, the error names both versions") {
    std::vector<std::uint8_t> file = short_recording();
    replace_payload(file, 0, later_header());
    const Recording later = must(Recording::open(file));
    CHECK(must(verify(later, later.scene())).ticks == 25);

    std::vector<std::uint32_t> words;
    save_world(World{}, words);
    words.push_back(0);  // One more section.
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(recorded::CreateKeyframeDirect(builder, &words));
    replace_payload(file, 2, codec::compress(flat::bytes_of(builder)));
    CHECK(refusal(must(Recording::open(file)).keyframe_before(0))
              .find("written by footfall 9.0.0, and this is footfall ") != std::string::npos);
}

TEST_CASE("no kind of chunk is unpacked if it would be huge") {
    // A zstd frame that states 2^40 bytes.
    const std::vector<std::uint8_t> bomb{0x28, 0xB5, 0x2F, 0xFD, 0xE0, 0, 0, 0, 0, 0, 1, 0, 0};
    for (const std::size_t index : {0, 1, 2, 3}) {
        std::vector<std::uint8_t> file = short_recording();
        replace_payload(file, index, bomb);
        const std::string cause = refusal(Recording::open(file).and_then(
            [](const Recording& opened) { return verify(opened, opened.scene()); }));
        CHECK(cause.starts_with("chunk " + std::to_string(index + 1)));
        CHECK(cause.find("it would expand to 1099511627776 bytes") != std::string::npos);
    }
}

TEST_CASE("a later version may add chunks with lower-case tags, but no others") {
    for (const char letter : {'n', 'N'}) {
        std::vector<std::uint8_t> file = short_recording();
        std::vector<std::uint8_t> extra(chunk_header_bytes + 3);
        seal_chunk({{letter, 'o', 't', 'e'}}, extra);
        file.insert(file.end() - chunk_header_bytes, extra.begin(), extra.end());
        CHECK(Recording::open(file).has_value() == (letter == 'n'));
    }
}

TEST_CASE("what is not a recording of this format is told why") {
    std::vector<std::uint8_t> file = short_recording();
    std::string cause;
    SUBCASE("a newer format") {
        file[8] = 3;
        cause = "recording format version 3, and this Footfall reads up to version 2";
    }
    SUBCASE("converted line endings") {
        file.erase(file.begin() + 4);
        cause = "line endings have been converted";
    }
    SUBCASE("a Git LFS pointer") {
        const std::string_view pointer = "version https://git-lfs.github.com/spec/v1\n";
        file.assign(pointer.begin(), pointer.end());
        cause = "git lfs pull";
    }
    CHECK(refusal(Recording::open(file)).find(cause) != std::string::npos);
}

}  // namespace footfall::test
