#pragma once

#include <array>

#include "client/capi/footfall.h"
#include "sim/math/quat.hpp"

namespace footfall::capi {

/// Converts between the simulation's space and the caller's, as footfall.h tabulates it.
class Axes {
public:
    Axes() = default;
    /// `origin` is added to the simulation's places.
    Axes(FootfallAxes kind, const std::array<double, 3>& origin);

    FootfallVec3 place(Vec3 place) const;
    FootfallVec3 vector(Vec3 vector) const;
    FootfallVec3 extent(Vec3 edges) const;
    std::array<double, 3> exact(const std::array<double, 3>& place) const;
    float length(float metres) const;
    float yaw(float degrees) const;
    /// A difference between two yaws.
    float turn(float degrees) const;
    float pitch(float degrees) const;
    float roll(float degrees) const;
    /// For a shape whose vertices went through `vector`.
    FootfallQuat rotation(Quat rotation) const;
    /// For a model that faces the caller's own forward axis: `tilt` is applied before the yaw.
    FootfallQuat facing(float degrees, Quat tilt = {}) const;

    Vec3 from_place(FootfallVec3 place) const;
    /// Its length is in the caller's units.
    Vec3 from_direction(FootfallVec3 direction) const;
    Vec3 from_vector(FootfallVec3 vector) const { return Axes{kind_, {}}.from_place(vector); }
    float from_yaw(float degrees) const;
    float from_pitch(float degrees) const { return pitch(degrees); }

private:
    struct Convention;
    const Convention& convention() const;

    FootfallAxes kind_ = FOOTFALL_AXES_DEFAULT;
    std::array<double, 3> origin_{};
};

/// A turn to the left about +Y.
Quat yaw_rotation(float degrees);

/// Lays a sole on the plane that has these slopes along -Z and along +X, with its toes over -Z.
Quat sole_rotation(float pitch, float roll);

}  // namespace footfall::capi
