// An OBJ, glTF or GLB file: either refused by name, or a level whose props can be played.
// Words: tools/importer

#include <cassert>

#include "sim/collision/prop_shape.hpp"
#include "sim/props/dynamics.hpp"
#include "tools/importer/load.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace footfall;
    // Surveying floors takes most of an import's time, and far less for a giant.
    Tuning tuning = default_tuning();
    CapsuleTuning& capsule = tuning.capsule;
    capsule.radius = size % 16 == 0 ? capsule.radius : 200;
    capsule.height = std::max(capsule.height, 2 * capsule.radius);
    // No buffer's path can lead out of a folder that does not exist.
    const importer::LevelSource source{"no such folder/input", 1,
                                       size % 5 == 0 ? importer::UpAxis::z : importer::UpAxis::y};
    const Result<importer::LoadedLevel> loaded =
        importer::import_level({data, data + size}, source, tuning);
    if (!loaded) {
        assert(loaded.error().message.starts_with("no such folder/input"));
        return 0;
    }
    assert(check_level(loaded->level));
    std::vector<Prop> props;
    props.reserve(loaded->level.props.size());
    for (const PropSpec& prop : loaded->level.props) {
        props.push_back({.position = prop.position, .rotation = prop.rotation});
    }
    PropDynamics dynamics{loaded->level, *loaded->tree, default_tick_rate};
    for (std::uint64_t tick = 0; tick < 3; ++tick) {
        dynamics.step(props, tick, {}, {});
    }
    assert(std::ranges::all_of(props, [](const Prop& prop) {
        return is_finite(prop.position) && is_finite(prop.velocity) && is_finite(prop.spin);
    }));
    return 0;
}
