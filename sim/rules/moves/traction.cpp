#include "sim/rules/moves/traction.hpp"

#include "sim/math/angle.hpp"
#include "sim/state/surfaces.hpp"

namespace footfall {

Traction traction_on_surface(const Player& player, const TickContext& tick) {
    const Solids& solids = tick.mover.vicinity().solids();
    const Rate& response = tick.tuning.move.response;
    const SurfaceTuning* surface = find_surface(
        tick.tuning, surface_name(solids.level(), surface_of(player, solids, tick.tuning)));
    if (surface == nullptr) {
        return {response.per_tick};
    }
    const double exponent = -static_cast<double>(response.per_second) * surface->response * tick.dt;
    return {static_cast<float>(1 - exponential(exponent)), surface->speed};
}

}  // namespace footfall
