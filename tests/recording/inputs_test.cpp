#include "proto/scene/table_codec.hpp"
#include "tests/recording/match.hpp"

namespace footfall::test {
namespace {

using namespace recording;

Table one_of_each() {
    return {{"flag", {true}},
            {"inner", {Table{{"empty", {List{}}}, {"nothing", {}}}}},
            {"list", {List{{std::int64_t{-5}}, {0.1}, {std::string{"a\0b", 3}}}}},
            {"place", {Vec3{1, -2.5F, 3}}},
            {"whole", {INT64_MAX}}};
}

Table nested(std::size_t depth) {
    Table table{{"x", {true}}};
    for (std::size_t i = 1; i < depth; ++i) {
        table = {{"x", {table}}};
    }
    return table;
}

}  // namespace

TEST_CASE("a table comes back as it was, and a damaged one is refused or still sound") {
    const std::vector<std::uint8_t> bytes = codec::encode_table(one_of_each());
    CHECK(must(codec::decode_table(bytes)) == one_of_each());
    for (std::size_t i = 0; i < 8 * bytes.size(); ++i) {
        std::vector<std::uint8_t> changed = bytes;
        changed[i / 8] ^= static_cast<std::uint8_t>(1U << i % 8);
        const Result<Table> table = codec::decode_table(changed);
        CHECK((!table || check_table(*table)));
    }
}

TEST_CASE("a table past a limit is refused") {
    CHECK(codec::decode_table(codec::encode_table(nested(max_value_depth))));
    CHECK_FALSE(codec::decode_table(codec::encode_table(nested(max_value_depth + 1))));
    CHECK_FALSE(check_table({{"text", {std::string(max_table_bytes, 'x')}}}));
    CHECK_FALSE(check_table({{"number", {std::nan("")}}}));
    CHECK_FALSE(check_table({{"b", {}}, {"a", {}}}));
}

TEST_CASE("a recording keeps each tick's parameters, messages and NPCs' commands") {
    const Scene scene = flat_scene();
    World world = make_world(scene, 1);
    Simulator simulator{scene};
    MemorySink sink;
    recording::Recorder recorder{sink, {}, scene, world};
    const std::vector<TickInput> inputs{
        {.joins = {{.id = 1}, {.id = 2, .params = one_of_each()}}, .commands = {{}, {.yaw = 7}}},
        {.commands = {{.held = 1U << 31U}, {}},
         .npc_commands = {{first_npc_id, {.right = 3}}, {first_npc_id + 4, {.pressed = 1U << 9U}}}},
        {.commands = {{}, {}}, .messages = {{2, "chat", one_of_each()}, {0, "ping"}}}};
    for (const TickInput& input : inputs) {
        simulator.step(world, input);
        recorder.record(input, world);
    }
    recorder.finish(world);
    const auto ticks = must(must(recording::Recording::open(sink.bytes)).ticks_around(0));
    CHECK(std::ranges::equal(ticks, inputs, {}, &recording::RecordedTick::input));
}

}  // namespace footfall::test
