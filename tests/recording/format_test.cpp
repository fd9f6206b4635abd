#include <xxhash.h>

#include "proto/recording/chunk.hpp"
#include "proto/recording/command_planes.hpp"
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
    ChunkScanner scanner = must(ChunkScanner::open(file));
    while (const auto chunk = must(scanner.next())) {
        chunks.push_back(*chunk);
    }
    return chunks;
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
          std::vector<std::uint8_t>{0x89, 'F', 'F', 'R', 13, 10, 26, 10, 1, 0, 0, 0});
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

TEST_CASE("commands are stored as planes of zigzag differences, one player after another") {
    const std::vector<Command> commands{{.yaw = 5}, {.yaw = 300, .buttons = 2}, {.yaw = 4}};
    const std::vector<std::uint32_t> counts{2, 1};
    std::vector<std::uint8_t> planes(30);
    commands_to_planes(commands, counts, planes);
    // The yaw changes by 5, -1 and 300, which become 10, 1 and 600.
    CHECK(planes == std::vector<std::uint8_t>{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 10, 1, 88,
                                              0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0,  0, 0});
    std::vector<Command> back(3);
    commands_from_planes(planes, counts, back);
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
        file[8] = 2;
        cause = "recording format version 2, and this Footfall reads up to version 1";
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
