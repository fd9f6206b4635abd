#include "proto/scene/level_file.hpp"

#include "tests/level/fixtures.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

/// Written by flatc and from the header's table in docs/levels.md. It must never change.
std::string frozen_file() {
    return contents_of(source_path("tests/level/frozen/v1.ffl"));
}

Level frozen_level() {
    const Mesh triangle{{{-8, 0, -8}, {0, 0, 8}, {8, 0, -8}}, {{0, 1, 2}}};
    return {.origin = {9000, 0, -500},
            .mesh = triangle,
            .spawns = {{{1, 0, -2}, 90}},
            .volumes = {{"kill_pit", VolumeKind::kill, triangle}},
            .platforms = {{triangle, {{0, 3, 0}, {0, 5, 0}}, 2, -30}},
            .props = {{.shape = PropShape::hull,
                       .size = {1, 2, 3},
                       .points = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}},
                       .position = {3, 1, -4},
                       .rotation = {0, 1, 0, 0},
                       .mass = 75,
                       .friction = 0.25F}}};
}

TEST_CASE("a cooked file of version 1 is read, whatever its name") {
    CHECK(imported(frozen_file(), {"a.ffl"}).level == frozen_level());
    CHECK(imported(frozen_file(), {"a.bytes"}).level == frozen_level());
    CHECK(codec::decode_level_file(codec::encode_level_file(frozen_level())).value() ==
          frozen_level());
}

TEST_CASE("a cooked file that is newer, converted or something else is refused as that") {
    std::string newer = frozen_file();
    newer[8] = codec::level_file_version + 1;
    check_refused(newer, "use a newer Footfall");
    check_refused(frozen_file().erase(4, 1), "line endings have been converted");
    check_refused(obj_floor(5), "not a cooked level", {"a.ffl"});
}

TEST_CASE("a cooked file that is cut, lengthened or changed at any byte is refused") {
    const std::string whole = frozen_file();
    check_refused(whole + '\0', "truncated or damaged");
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string changed = whole;
        changed[at] ^= 1;
        check_refused(changed, "cooked level", {"a.ffl"});
        check_refused(whole.substr(0, at), "cooked level", {"a.ffl"});
    }
}

}  // namespace
}  // namespace footfall::test
