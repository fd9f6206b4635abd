#include <cstring>

#include "tests/capi/local.hpp"

namespace footfall::test {
namespace {

/// A square floor, and a script.
struct Edition {
    Edition(float half, const char* lua)
        : corners{{{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}}},
          script{"game.lua", lua} {}

    FootfallLocalWorld world() const {
        return {.size = sizeof(FootfallLocalWorld),
                .vertices = corners.data(),
                .indices = indices.data(),
                .vertex_count = 4,
                .triangle_count = 2,
                .rules = footfall_latest_rules(),
                .script_count = 1,
                .scripts = &script};
    }

    FootfallResult reload(const Local& game) const {
        const FootfallLocalWorld edited = world();
        return footfall_reload_local(game.client, &edited);
    }

    std::array<FootfallVec3, 4> corners;
    std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
    FootfallScriptFile script;
};

constexpr const char* scores_seven =
    "local m = state.match { score = 'int' } function on.start() m.score = 7 end";

FootfallField score_field(const Local& game) {
    return game.get<FootfallField>(footfall_find_field, FOOTFALL_DECLARED_MATCH, nullptr, "score");
}

std::int64_t score_in(const Local& game) {
    FootfallValue value{};
    ok(footfall_read_field(game.client, score_field(game).id, 0, 0, &value));
    return value.integer;
}

}  // namespace

TEST_CASE("a local world goes on after a reload, and its versions tell what changed") {
    Local game{Edition{20, scores_seven}.world()};
    game.give({.forward = 1}).wait(1).give({}).wait(1);
    const Vec3 place = vec(game.own().position);
    const FootfallField first_field = score_field(game);
    const auto first_shape = game.get<FootfallShape>(footfall_get_shape, FOOTFALL_PART_LEVEL, 0U);
    CHECK(game.status().scene_version == 1);
    CHECK(game.status().level_version == 1);

    const char* more_fields = "state.match { before = 'int', score = 'int' }";
    ok(Edition{20, more_fields}.reload(game));
    CHECK(game.status().scene_version == 2);
    CHECK(game.status().level_version == 1);
    CHECK(score_field(game).id != first_field.id);
    CHECK(score_in(game) == 7);

    for (const float half : {30.0F, 40.0F}) {
        ok(Edition{half, more_fields}.reload(game));
        const auto shape = game.get<FootfallShape>(footfall_get_shape, FOOTFALL_PART_LEVEL, 0U);
        CHECK(shape.vertices[0].x == -half);
    }
    CHECK(game.status().scene_version == 4);
    CHECK(game.status().level_version == 3);
    CHECK(length(vec(game.wait(0.5).own().position) - place) < 0.001F);
    // What was lent at the start is still there.
    CHECK(first_shape.vertices[0].x == -20);
    CHECK(std::strcmp(first_field.name, "score") == 0);
}

TEST_CASE("a reload that is refused changes nothing") {
    Local game{Edition{20, scores_seven}.world()};
    CHECK(Edition{30, "state.match {"}.reload(game) == FOOTFALL_ERROR_DATA);
    CHECK(std::string{footfall_last_error()}.starts_with("game.lua:1:"));
    const Edition sound{30, ""};
    FootfallLocalWorld faster = sound.world();
    faster.tick_rate = 120;
    CHECK(footfall_reload_local(game.client, &faster) == FOOTFALL_ERROR_ARGUMENT);
    CHECK(footfall_reload_local(game.client, nullptr) == FOOTFALL_ERROR_ARGUMENT);
    CHECK(footfall_reload_local(nullptr, &faster) == FOOTFALL_ERROR_ARGUMENT);
    CHECK(game.wait(0.1).status().scene_version == 1);
    CHECK(score_in(game) == 7);
}

}  // namespace footfall::test
