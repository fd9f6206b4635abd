#pragma once

#include <array>
#include <map>
#include <optional>

#include "client/capi/axes.hpp"
#include "client/capi/boundary.hpp"
#include "client/capi/game.hpp"
#include "client/capi/values.hpp"
#include "client/core/footfalls.hpp"
#include "client/core/view_changes.hpp"

struct FootfallClient {
    /// A mesh in the caller's axes, which it borrows.
    struct Triangles {
        std::vector<FootfallVec3> vertices;
        std::vector<std::uint32_t> indices;
    };

    using Shapes = std::map<std::pair<FootfallPart, std::uint32_t>, Triangles>;

    std::unique_ptr<footfall::capi::Game> game;
    FootfallOptions options{};

    std::optional<double> first_seconds;
    double last_seconds = 0;
    std::vector<footfall::capi::LogLine> log;
    /// The buttons that were down in each player's last input; 0 stands for the own player.
    std::map<footfall::PlayerId, std::uint32_t> held;
    Shapes shapes;
    mutable std::map<footfall::PlayerId, std::string> lent_names;
    std::array<char, footfall::max_text_bytes + 1> lent_text{};
    footfall::capi::ValueCodec values;
    std::optional<std::vector<std::uint8_t>> encoded_result;

    mutable footfall::client::ShownSolids ground;
    /// These follow the game's own events.
    footfall::client::Footfalls footfalls;
    footfall::client::ViewChanges view_changes;

    // As of the last `notice_scene`.
    std::uint32_t generation = 0;
    std::shared_ptr<const footfall::Level> level;
    std::uint32_t scene_version = 0;
    std::uint32_t level_version = 0;
    // An engine that knows nothing of reloads keeps what it was lent at the start.
    std::optional<footfall::Scene> first_scene;
    Shapes first_shapes;

    /// Call whenever the game's scene may have arrived or been replaced.
    void notice_scene();

    footfall::capi::Axes axes() const;

    /// Refuses the call until the level has arrived.
    const footfall::Scene& scene() const;

    /// The level, with its platforms and props where the picture has them.
    const footfall::Solids& shown_solids() const;
};

namespace footfall::capi {

/// Null means the defaults.
FootfallOptions read_options(const FootfallOptions* options);

/// `scene` is null until the level has arrived.
Axes axes_for(const FootfallOptions& options, const Scene* scene);

/// Refuses a name that is no key's.
std::string_view read_tuning_key(const char* name, const Tuning& tuning);

/// Turns what is held into presses, against what the same player held before.
Command read_input(FootfallClient& client, PlayerId player, const FootfallInput* input);

}  // namespace footfall::capi
