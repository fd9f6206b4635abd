#include "client/core/level_loader.hpp"

#include <doctest/doctest.h>

#include "client/core/scene_cache.hpp"
#include "proto/scene/codec.hpp"
#include "proto/scene/compression.hpp"
#include "proto/scene/level_decoder.hpp"
#include "tests/network/direct.hpp"

namespace footfall::test {
namespace {

struct PackedLevel {
    std::vector<std::uint8_t> bytes;
    std::uint64_t hash;

    explicit PackedLevel(const Level& level)
        : bytes{codec::encode_level(level)}, hash{codec::hash_bytes(bytes)} {
        bytes = codec::compress(bytes);
    }
};

/// 7 MB, nearly all of it unused vertices, which cost the test little time.
Level bulky_room() {
    Level level = brawl_room();
    for (int i = 0; i < 600'000; ++i) {
        level.mesh.vertices.push_back({static_cast<float>(i % 97), 0, static_cast<float>(i % 89)});
    }
    return level;
}

}  // namespace

TEST_CASE("a small level is loaded in one update and a large one in many") {
    const PackedLevel small{brawl_room()};
    CHECK(client::LevelLoader{small.bytes, small.hash}.advance().value().has_value());

    const Level level = bulky_room();
    const PackedLevel large{level};
    client::LevelLoader loader{large.bytes, large.hash};
    int updates = 1;
    while (!loader.advance()) {
        ++updates;
    }
    // Four to unpack it, one to check it, four to decode it, and two to copy its vertices.
    CHECK(updates >= 11);
    CHECK((*loader.advance()->value().level == level));
}

TEST_CASE("a level is the same in however many steps it is decoded") {
    const Level level = brawl_room();
    const std::vector<std::uint8_t> bytes = codec::encode_level(level);
    const std::size_t items = std::max(level.mesh.vertices.size(), level.mesh.triangles.size());
    // A vertex and a triangle each take 12 bytes.
    for (const auto& [most, at_once] :
         {std::pair<std::size_t, std::size_t>{1, 1}, {24, 2}, {71, 5}}) {
        codec::LevelDecoder decoder{bytes};
        std::optional<Result<Level>> decoded;
        std::size_t steps = 0;
        for (; !decoded; ++steps) {
            decoded = decoder.advance(most);
        }
        CHECK(steps == (items + at_once - 1) / at_once);
        CHECK((decoded->value() == level));
    }
}

TEST_CASE("a level that is cut short or spoilt ends its loading with an error") {
    PackedLevel packed{brawl_room()};
    SUBCASE("cut short") {
        packed.bytes.resize(packed.bytes.size() / 2);
    }
    SUBCASE("spoilt") {
        packed.bytes[packed.bytes.size() / 2] ^= 0xFFU;
    }
    SUBCASE("empty") {
        packed.bytes.clear();
    }
    CHECK_FALSE(client::LevelLoader{packed.bytes, packed.hash}.advance().value().has_value());
}

TEST_CASE("clients that share a cache load a level once between them") {
    const PackedLevel packed{brawl_room()};
    client::SceneCache cache;
    const auto first = cache.loader_for(packed.bytes, packed.hash);
    CHECK(cache.loader_for(packed.bytes, packed.hash) == first);
    CHECK(cache.loader_for(packed.bytes, packed.hash + 1) != first);
}

}  // namespace footfall::test
