#include "client/capi/handle.hpp"

#include <cmath>
#include <utility>

#include "sim/math/angle.hpp"

void FootfallClient::notice_scene() {
    const footfall::Scene* now = game->scene();
    if (now == nullptr || (first_scene && generation == game->generation())) {
        return;
    }
    if (!first_scene) {
        first_scene = footfall::Scene{.level = now->level, .script = now->script};
    }
    generation = game->generation();
    ++scene_version;
    if (std::exchange(level, now->level) == now->level) {
        return;
    }
    if (level_version++ == 1) {
        first_shapes.swap(shapes);
    }
    shapes.clear();
}

footfall::capi::Axes FootfallClient::axes() const {
    return footfall::capi::axes_for(options, game->scene());
}

const footfall::Scene& FootfallClient::scene() const {
    if (game->scene() == nullptr) {
        footfall::capi::refuse(FOOTFALL_ERROR_NOT_FOUND, "the level has not arrived yet");
    }
    return *game->scene();
}

const footfall::Solids& FootfallClient::shown_solids() const {
    return ground.in(game->view(), scene());
}

namespace footfall::capi {

FootfallClient* make_client(std::unique_ptr<Game> game, const FootfallOptions& options) {
    std::unique_ptr<FootfallClient> client{
        new FootfallClient{.game = std::move(game), .options = options}};
    client->notice_scene();
    return client.release();
}

FootfallOptions read_options(const FootfallOptions* options) {
    const FootfallOptions read =
        options != nullptr ? read_struct(options, "options") : FootfallOptions{};
    constexpr std::uint64_t known_flags =
        FOOTFALL_OPTION_NO_PREDICTION | FOOTFALL_OPTION_CENTERED | FOOTFALL_OPTION_SYNC_EVENTS;
    require(read.axes <= FOOTFALL_AXES_UNREAL, "options.axes is not a FOOTFALL_AXES_* value");
    require((read.flags & ~known_flags) == 0, "options.flags has an unknown bit");
    return read;
}

Axes axes_for(const FootfallOptions& options, const Scene* scene) {
    const bool shifted = scene != nullptr && (options.flags & FOOTFALL_OPTION_CENTERED) == 0;
    return {options.axes, shifted ? scene->level->origin : std::array<double, 3>{}};
}

std::string_view read_tuning_key(const char* name, const Tuning& tuning) {
    if (!value_named(&present(name, "a tuning key"), tuning)) {
        refuse(FOOTFALL_ERROR_ARGUMENT, "there is no tuning key \"" + std::string{name} + '"');
    }
    return name;
}

Command read_input(FootfallClient& client, PlayerId player, const FootfallInput* input) {
    const FootfallInput read = read_struct(input, "input");
    require(std::isfinite(read.right) && std::isfinite(read.forward) && std::isfinite(read.yaw) &&
                std::isfinite(read.pitch),
            "input has a number that is not finite");
    constexpr std::uint32_t unknown = (1U << first_script_button) - (1U << button_names.size());
    require(((read.held | read.pressed) & unknown) == 0, "input has an unknown button");

    const std::uint32_t went_down = read.held & ~std::exchange(client.held[player], read.held);
    const Axes axes = client.axes();
    // Engines give a small upward pitch as 350 degrees as readily as -10.
    Command command = make_command(read.right, read.forward, axes.from_yaw(read.yaw),
                                   axes.from_pitch(wrapped(read.pitch)));
    command.pressed = read.pressed | went_down;
    // A game may give `run` in `pressed` alone, and it then lasts until the next input.
    command.held = read.held | (read.pressed & FOOTFALL_BUTTON_RUN);
    return command;
}

}  // namespace footfall::capi
