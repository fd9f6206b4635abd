#include "sim/math/angle.hpp"
#include "tests/level/fixtures.hpp"

namespace footfall::test {
namespace {

constexpr const char* three_vertices = "v 0 0 0\nv 0 0 4\nv 3 0 0\n";

/// One face, begun at any of its corners, in the plane that `place` puts it in.
std::string face_of(std::vector<Vec2> outline, std::size_t first, const auto& place) {
    std::ranges::rotate(outline, outline.begin() + static_cast<std::ptrdiff_t>(first));
    std::string vertices;
    std::string face = "f";
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3 at = place(outline[i]);
        vertices += fmt::format("v {} {} {}\n", at.x, at.y, at.z);
        face += fmt::format(" {}", i + 1);
    }
    return vertices + face;
}

float shoelace_area(const std::vector<Vec2>& outline) {
    float twice = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        twice += cross(outline[i], outline[(i + 1) % outline.size()]);
    }
    return std::abs(twice) / 2;
}

TEST_CASE("a concave face covers its outline and no more, in any plane and from any corner") {
    const std::vector<std::vector<Vec2>> outlines{
        {{-1, 0}, {0, 1}, {1, 0}, {0, 5}},
        {{0, 0}, {2, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}, {0, 2}},
        {{0, 0},
         {5, 0},
         {5, 3},
         {4, 3},
         {4, 1},
         {3, 1},
         {3, 3},
         {2, 3},
         {2, 1},
         {1, 1},
         {1, 3},
         {0, 3}},
        // A hole, joined to the rim by a doubled edge.
        {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}},
        {{0, 0}, {4, 0}, {4, 0}, {4, 4}, {2, 1}, {2, 1}, {0, 4}}};
    using Placing = Vec3 (*)(Vec2);
    for (const Placing place : std::initializer_list<Placing>{
             [](Vec2 at) { return Vec3{at.x, 0, at.z}; },
             [](Vec2 at) { return Vec3{at.z, 0, at.x}; },
             [](Vec2 at) { return Vec3{7, at.x, at.z}; },
             [](Vec2 at) { return turned(Vec3{at.x, at.z, 0}, sin_cos(33)); }}) {
        for (const std::vector<Vec2>& outline : outlines) {
            for (std::size_t first = 0; first < outline.size(); ++first) {
                const std::string text = face_of(outline, first, place);
                CAPTURE(text);
                const importer::LoadedLevel loaded = imported(text);
                CHECK(loaded.report.triangles == outline.size() - 2);
                CHECK(area_of(loaded.level.mesh) == doctest::Approx(shoelace_area(outline)));
                CHECK_FALSE(warns(loaded, "crosses itself"));
            }
        }
    }
}

TEST_CASE("a star of 2,000 corners covers its outline") {
    std::vector<Vec2> star(2000);
    for (std::size_t i = 0; i < star.size(); ++i) {
        star[i] = heading(0.18F * static_cast<float>(i)) * static_cast<float>(4 + i * 7 % 5);
    }
    const importer::LoadedLevel loaded =
        imported(face_of(star, 0, [](Vec2 at) { return with_height(at, 0); }));
    CHECK(area_of(loaded.level.mesh) == doctest::Approx(shoelace_area(star)).epsilon(1e-4));
}

TEST_CASE("a face that crosses itself gets a warning with its line") {
    CHECK(warns(imported("v 0 0 0\nv 4 0 4\nv 4 0 0\nv 0 0 5\nf 1 2 3 4\n"),
                "line 5: a face crosses"));
}

TEST_CASE("the ways to write one triangle in OBJ all give that triangle") {
    const std::string vertices = three_vertices;
    const Level plain = imported(vertices + "f 1 2 3\n").level;
    CHECK(area_of(plain.mesh) == 6);
    for (const std::string& text : {
             vertices + "f -3 -2 -1\nv 9 9 9",
             vertices + "vt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1",
             "f 1 2 3\n" + vertices,
             "mtllib gone.mtl\ng a b\nusemtl stone\ns off\n" + vertices + "f 1 2 3 # last",
             "# from C:\\levels\\\n" + vertices + "f 1 \\\n 2\\\n3",
             std::string{"v 0 0 0 1 0 0\nv 0 0 4 0 1 0\nv 3 0 0 0 0 1 1\nf 1 2 3"},
             std::string{"v -0 .0 0. 1\nv 0 0 +4\nv 0.3E+1 0 0\nf 1 2 3"},
             std::string{"\xEF\xBB\xBFv\t0\t0 0\r\n  v 0 0 4 \r\n\r\nv 3 0 0\r\nf 1 2 3"},
         }) {
        CAPTURE(text);
        const importer::LoadedLevel loaded = imported(text);
        CHECK(loaded.level == plain);
        CHECK(loaded.report.warnings.empty());
    }
}

TEST_CASE("a bad line of OBJ is refused with its number and the cause") {
    const std::string vertices = three_vertices;
    for (const auto& [line, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"v 1,5 0 0", "\"1,5\" has a comma, which may be a decimal comma"},
             {"v nan 0 0", "the coordinate \"nan\" is not a finite"},
             {"v 0 -inf 0", "the coordinate \"-inf\" is not a finite"},
             {"v 1e999 0 0", "the coordinate \"1e999\" is not a finite"},
             {"v 1.2.3 0 0", "\"1.2.3\" is not a number"},
             {"v 1 2", "a vertex needs 3"},
             {"v 1 2 1.#QNAN", "\"1.#QNAN\" is not a number"},
             {"f 1 2", "a face needs from 3"},
             {"f 1 2 4", "index 4 is out of range"},
             {"f 0 1 2", "index 0 is out of range"},
             {"f -4 1 2", "index -4 is out of range"},
             {"f 1 2 3x", "\"3x\" is not the index"},
             {"f1 2 3", "\"f1\" is not a statement"},
             {"surf 0 1 0 1 1 2 3", "\"surf\" is not supported"}}) {
        check_refused(vertices + line + "\nf 1 2 3\n", fmt::format("a.obj:4: {}", cause),
                      {"a.obj"});
    }
}

TEST_CASE("what OBJ has that is not solid is reported") {
    const importer::LoadedLevel loaded = imported(obj_floor(5) + "l 1 2\np 1\nzz 4\n");
    CHECK(warns(loaded, "line 7 and 1 more: points, lines and curves are not solid"));
    CHECK(warns(loaded, "line 9: an unknown statement"));
}

TEST_CASE("an OBJ file past the triangle limit is refused") {
    std::string face = "f";
    for (int i = 0; i < 10002; ++i) {
        face += " 1";
    }
    std::string text = three_vertices;
    for (int i = 0; i < 501; ++i) {
        text += face + "\n";
    }
    check_refused(text, "it has 5,010,000 triangles, and the limit is 5,000,000");
    check_refused(three_vertices + face + face.substr(1), "this one has 20,004");
}

}  // namespace
}  // namespace footfall::test
