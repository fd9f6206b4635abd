#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "client/capi/footfall.h"
#include "sim/math/vec.hpp"

namespace footfall::test {

inline Vec3 vec(FootfallVec3 v) {
    return {v.x, v.y, v.z};
}

inline void ok(FootfallResult result) {
    REQUIRE_MESSAGE(result == FOOTFALL_OK, std::string{footfall_last_error()});
}

/// A local world, played through the C API alone.
struct Local {
    explicit Local(FootfallLocalWorld world = {}, FootfallOptions options = {}) {
        world.size = sizeof world;
        options.size = sizeof options;
        ok(footfall_open_local(&options, &world, &client));
        update();
    }
    ~Local() { footfall_close(client); }
    Local(const Local&) = delete;
    Local& operator=(const Local&) = delete;

    template <class Struct, class Function, class... Arguments>
    Struct get(Function function, Arguments... arguments) const {
        Struct value{.size = sizeof(Struct)};
        ok(function(client, arguments..., &value));
        return value;
    }

    FootfallStatus status() const { return get<FootfallStatus>(footfall_get_status); }
    FootfallPlayer own() const {
        return get<FootfallPlayer>(footfall_find_player, status().own_id);
    }

    Local& give(FootfallInput input) {
        input.size = sizeof input;
        ok(footfall_set_input(client, &input));
        return *this;
    }

    void update() {
        ok(footfall_update(client, now));
        for (std::uint32_t i = 0; i < status().event_count; ++i) {
            events.push_back(get<FootfallEvent>(footfall_get_event, i));
        }
    }

    Local& wait(double seconds, double frames_per_second = 64) {
        for (int frame = 0; frame < seconds * frames_per_second; ++frame) {
            now += 1 / frames_per_second;
            update();
        }
        return *this;
    }

    int count(FootfallEventType type) const {
        return static_cast<int>(std::ranges::count(events, type, &FootfallEvent::type));
    }

    FootfallClient* client = nullptr;
    double now = 1000;
    std::vector<FootfallEvent> events;
};

}  // namespace footfall::test
