#include "proto/scene/codec.hpp"

#include "proto/scene/compression.hpp"
#include "proto/schema/scene_generated.h"
#include "sim/playground/playground.hpp"
#include "tests/recording/match.hpp"

namespace footfall::test {

TEST_CASE("a cooked level comes back exactly, from any alignment") {
    Level level = playground_level();
    level.origin = {1e7 + 0.25, -3, 5};
    level.props.push_back(
        {.shape = PropShape::hull, .points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}});
    std::vector<std::uint8_t> bytes = codec::encode_level(level);
    CHECK(must(codec::decode_level(bytes)) == level);
    bytes.insert(bytes.begin(), 0);
    CHECK(must(codec::decode_level(std::span{bytes}.subspan(1))) == level);
}

TEST_CASE("a cooked level that makes no sense is refused") {
    Level level = playground_level();
    SUBCASE("an index past the vertices") {
        level.mesh.triangles[3][1] = 1'000'000;
    }
    SUBCASE("a coordinate that is not a number") {
        level.mesh.vertices[2].x = NAN;
    }
    SUBCASE("an unknown shape") {
        level.props[0].shape = std::bit_cast<PropShape>(std::uint8_t{9});
    }
    CHECK_FALSE(codec::decode_level(codec::encode_level(level)).has_value());
}

TEST_CASE("a cooked level cannot grow by pointing many volumes at one mesh") {
    flatbuffers::FlatBufferBuilder builder;
    const std::vector<cooked::Point> vertices(10'000);
    const auto volume = cooked::CreateVolume(builder, 0, cooked::VolumeKind::kill,
                                             cooked::CreateMeshDirect(builder, &vertices));
    const std::vector volumes(1000, volume);
    builder.Finish(cooked::CreateLevelDirect(builder, nullptr, 0, nullptr, &volumes));
    CHECK(refusal(codec::decode_level({builder.GetBufferPointer(), builder.GetSize()})) ==
          "the cooked level uses the same bytes more than once");
}

TEST_CASE("a tuning comes back exactly, at either end of each key's range") {
    for (const TuningKey& key : tuning_keys()) {
        for (const float value : {key.min, key.max}) {
            Tuning tuning = default_tuning();
            key.value(tuning) = value;
            if (check_tuning(tuning)) {
                CHECK(value_of(key, must(codec::decode_tuning(codec::encode_tuning(tuning)))) ==
                      value);
            }
        }
    }
}

TEST_CASE("a tuning from another version keeps what is known, and takes defaults for the rest") {
    flatbuffers::FlatBufferBuilder builder;
    const std::vector settings{cooked::CreateSettingDirect(builder, "jump.height", 2),
                               cooked::CreateSettingDirect(builder, "swim.speed", 3)};
    builder.Finish(cooked::CreateTuningDirect(builder, &settings));
    const Tuning tuning =
        must(codec::decode_tuning({builder.GetBufferPointer(), builder.GetSize()}));
    CHECK(tuning.jump.height == 2);
    CHECK(tuning.jump.gravity == 15);
}

TEST_CASE("data that would expand past a limit is refused, and our own never does") {
    const std::vector<std::uint8_t> zeros(2 * codec::free_expansion_bytes);
    std::vector<std::uint8_t> packed = codec::compress(zeros);
    CHECK((must(codec::decompress(packed, zeros.size())) == zeros));
    CHECK(refusal(codec::decompress(packed, 1000)) ==
          "it would expand to 8388608 bytes; the limit is 1000");

    // Without its padding, which has a header of 8 bytes, it is an ordinary zstd bomb.
    packed.resize(packed.size() - 8 - zeros.size() / codec::max_expansion_factor);
    CHECK(refusal(codec::decompress(packed, zeros.size())).ends_with("the limit is 128 times"));
}

}  // namespace footfall::test
