#include "tools/lib/replay/corrections.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "tools/lib/io/phrases.hpp"
#include "tools/lib/replay/explanation.hpp"

namespace footfall::replay {
namespace {

using recording::Difference;
using recording::Playback;

struct Change {
    std::uint64_t tick = 0;
    std::string place;
};

/// What another scene does to a recorded match.
struct Effect {
    std::optional<Change> state;
    std::optional<Change> play;
};

std::string place_of(const Difference& difference) {
    return io::field_phrase(subject_of(difference), difference.field.name);
}

void copy_without_poses(const World& world, World& copy) {
    copy = world;
    for (Player& player : copy.players) {
        player.ik = {};
        player.legs = {};
        player.stride = 0;
    }
}

/// Where two worlds without poses differ in something that the rules do not keep to themselves.
std::optional<std::string> place_of_play(const World& recorded, const World& replayed) {
    if (hash_world(recorded) == hash_world(replayed)) {
        return std::nullopt;
    }
    const std::vector<Difference> found =
        recording::differences(recorded, replayed, std::numeric_limits<std::size_t>::max());
    if (found.empty()) {
        return "the game's state";
    }
    const auto shown =
        std::ranges::find_if(found, [](const Difference& one) { return !one.field.internal; });
    return shown != found.end() ? std::optional{place_of(*shown)} : std::nullopt;
}

Result<Effect> effect_of(const recording::Recording& recording, const Scene& scene) {
    Result<Playback> replay = Playback::replayed(recording, scene);
    Result<Playback> reference = Playback::as_recorded(recording);
    if (!replay || !reference) {
        return fail(replay ? reference.error() : replay.error());
    }
    Effect effect;
    World recorded;
    World replayed;
    while (!replay->at_end() && !effect.play) {
        const Result<> stepped = replay->step().and_then(
            [&] { return replay->matches() ? Result<>{} : reference->seek(replay->world().tick); });
        if (!stepped) {
            return fail(stepped.error());
        }
        if (replay->matches() || !reference->matches()) {
            continue;
        }
        const std::uint64_t tick = replay->played()->tick;
        if (!effect.state) {
            const auto first = recording::differences(reference->world(), replay->world(), 1);
            effect.state = {tick, first.empty() ? "the game's state" : place_of(first.front())};
        }
        copy_without_poses(reference->world(), recorded);
        copy_without_poses(replay->world(), replayed);
        if (std::optional<std::string> place = place_of_play(recorded, replayed)) {
            effect.play = {tick, std::move(*place)};
        }
    }
    return effect;
}

std::optional<std::uint64_t> play_tick_of(const Effect& effect) {
    return effect.play ? std::optional{effect.play->tick} : std::nullopt;
}

Cause cause_for(const CorrectionEntry& entry, bool on, const Effect& effect) {
    const Change& change = effect.play ? *effect.play : *effect.state;
    const std::string_view what = effect.play ? "play" : "play is the same, and only other state";
    return {"rules",
            fmt::format("{} the correction {} of rules {}, {} changes from tick {}, in {}: {}",
                        on ? "with" : "without", entry.name, entry.version, what, change.tick,
                        change.place, entry.meaning),
            std::string{entry.name}, play_tick_of(effect)};
}

Cause summary_of(const Effect& effect) {
    const std::string text = effect.play ? fmt::format("first changes at tick {}, in {}",
                                                       effect.play->tick, effect.play->place)
                                         : "is the same in every tick";
    return {"play", "in all, play apart from the IK targets " + text, {}, play_tick_of(effect)};
}

}  // namespace

std::vector<Cause> effects_of_rules(const recording::Recording& recording, const Scene& scene) {
    const Rules recorded = recording.scene().tuning.rules;
    std::vector<Cause> causes;
    for (const CorrectionEntry& entry : corrections) {
        const bool on = scene.tuning.rules.has(entry.correction);
        if (on == recorded.has(entry.correction)) {
            continue;
        }
        Tuning tuning = recording.scene().tuning;
        tuning.rules = recorded.with(entry.correction, on);
        const Result<Effect> effect =
            retuned(recording.scene(), tuning, scene.tick_rate).and_then([&](const Scene& one) {
                return effect_of(recording, one);
            });
        if (effect && effect->state) {
            causes.push_back(cause_for(entry, on, *effect));
        }
    }
    std::ranges::stable_sort(causes, {}, [](const Cause& cause) {
        return cause.play_tick.value_or(std::numeric_limits<std::uint64_t>::max());
    });
    if (const Result<Effect> whole = effect_of(recording, scene)) {
        causes.push_back(summary_of(*whole));
    }
    return causes;
}

}  // namespace footfall::replay
