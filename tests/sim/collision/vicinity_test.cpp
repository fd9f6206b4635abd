#include "sim/collision/vicinity.hpp"

#include "tests/sim/collision/setting.hpp"

namespace footfall::test {

TEST_CASE("the triangle cache holds the capsule too, unless a question is far from it") {
    Level level;
    level.mesh = tiles(1, 40);
    const LevelTree tree{level.mesh};
    const Solids solids{level, tree, 60};
    const Box capsule = bounds_of(Capsule{{0, 1, 0}, 0.28F, 1.8F});
    const auto gathered_for = [&](Vec3 place) {
        TriangleCache cache;
        Vicinity vicinity{solids};
        vicinity.use(cache, capsule);
        CHECK(vicinity.floor_below(place, 1.7F).has_value());
        return cache.box;
    };
    CHECK(contains(gathered_for({0, 1, 0}), capsule));
    CHECK(contains(gathered_for({1.5F, 0.5F, 0}), capsule));
    CHECK_FALSE(overlaps(gathered_for({10, 1, 0}), capsule));
}

}  // namespace footfall::test
