#include "tests/golden/verifier/script_level.hpp"

namespace footfall::test {
namespace {

Volume trigger_about(std::string name, float x) {
    Volume volume{std::move(name)};
    add_box(volume.mesh, {{x - 1, -1, -1}, {x + 1, 3, 1}});
    return volume;
}

}  // namespace

Level script_level() {
    Level level;
    add_quad(level.mesh, {-100, 0, -100}, {-100, 0, 100}, {100, 0, 100}, {100, 0, -100});
    add_quad(level.mesh, {-100, 0, -50}, {100, 0, -50}, {100, 20, -50}, {-100, 20, -50});
    level.mesh.surfaces.resize(level.mesh.triangles.size());
    add_box(level.mesh, {{50, 0, -4}, {54, 2, 0}});
    level.mesh.surfaces.resize(level.mesh.triangles.size(), 1);
    level.surfaces = {"ice"};
    level.ladders = {{.foot = {52, 0, 0}, .top = {52, 2, 0}, .width = 0.6F}};
    level.spawns = {{{0, 0, 20}}};
    level.volumes = {trigger_about("trigger_a", 10), trigger_about("trigger_b", 20)};
    level.markers = {
        {"lap10", {10, 0, 40}},
        {"lap2", {2, 0, 40}},
        {"lap1", {1, 0, 40}},
        {"home", {-5, 0, 5}, 90, {{"door", {std::string{"door"}}}, {"speed", {std::int64_t{12}}}}}};
    level.platforms = {{.mesh = box_mesh({1, 1, 1}),
                        .path = {{30, 1, 0}, {30, 5, 0}},
                        .speed = 2,
                        .name = "door",
                        .starts_at_rest = true}};
    level.props = {{.position = {-30, 0.5F, 0}, .name = "crate"}};
    return level;
}

}  // namespace footfall::test
