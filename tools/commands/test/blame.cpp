#include "tools/commands/test/blame.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <map>

#include <fmt/format.h>

#include "tools/lib/io/text.hpp"

namespace footfall::testing {
namespace {

using recording::Recording;
using replay::Cause;

constexpr std::size_t max_tried_keys = 32;
constexpr std::size_t max_listed_objects = 12;

/// An edit that may matter anywhere comes right after those that something could have touched.
float distance_to(const replay::LevelEdit& edit, std::span<const Vec3> places) {
    constexpr float within_reach = 3;
    float nearest = edit.is_local ? std::numeric_limits<float>::max() : within_reach;
    for (const Vec3 place : places) {
        for (const Box& box : edit.places) {
            nearest = std::min(nearest, length(place - lowest(highest(place, box.min), box.max)));
        }
    }
    return nearest;
}

void add_level_edits(std::vector<Cause>& causes, const Recording& recording,
                     std::span<const replay::LevelEdit> edits, std::span<const Vec3> places) {
    std::multimap<float, const replay::LevelEdit*> by_distance;
    for (const replay::LevelEdit& edit : edits) {
        by_distance.emplace(distance_to(edit, places), &edit);
    }
    const std::string level = "in " + io::printable(recording.description().level_name);
    std::size_t listed = 0;
    for (const auto& [distance, edit] : by_distance) {
        if (listed++ == max_listed_objects) {
            causes.push_back({"level", fmt::format("{}, {} more were edited", level,
                                                   edits.size() - max_listed_objects)});
            return;
        }
        causes.push_back({"level", level + ", " + edit->text, edit->name});
        if (!places.empty() && edit->is_local && edits.size() > 1) {
            causes.back().text += fmt::format("; it is {:.1f} m from the difference", distance);
        }
    }
}

/// The recorded scene with one edit: a key, a correction, the script, or the whole level.
Result<Scene> with_one_edit(Scene scene, const Scene& today, const Cause& edit) {
    if (edit.kind == "script") {
        return with_script(scene, today.script ? today.script->files : ScriptFiles{});
    }
    Tuning tuning = scene.tuning;
    if (edit.kind == "level") {
        scene.level = today.level;
        scene.tree = today.tree;
    } else if (edit.kind == "rules") {
        const auto entry = std::ranges::find(corrections, edit.key, &CorrectionEntry::name);
        tuning.rules =
            tuning.rules.with(entry->correction, today.tuning.rules.has(entry->correction));
    } else if (const Result<> set =
                   set_named(edit.key, tuning, value_named(edit.key, today.tuning).value_or(1));
               !set) {
        return fail(set.error());
    }
    return retuned(scene, tuning, scene.tick_rate);
}

std::vector<Cause> changed_corrections(Rules recorded, Rules today) {
    std::vector<Cause> causes;
    for (const CorrectionEntry& entry : corrections) {
        if (const bool on = today.has(entry.correction); on != recorded.has(entry.correction)) {
            causes.push_back({"rules",
                              fmt::format("the correction {} of rules {} is now {}", entry.name,
                                          entry.version, on ? "on" : "off"),
                              std::string{entry.name}});
        }
    }
    return causes;
}

}  // namespace

std::vector<Cause> edits_since(const Recording& recording, const replay::AlignedScene& today,
                               std::span<const Vec3> places) {
    Scene on_recorded_level = today.scene;
    on_recorded_level.level = recording.scene().level;
    std::vector<Cause> causes =
        replay::changes_between({recording.build(), recording.scene()},
                                {recording::this_build(today.scene), on_recorded_level});
    add_level_edits(causes, recording, today.edits, places);
    return causes;
}

std::vector<Cause> causes_of(const PlayChange& change, const Recording& recording,
                             const replay::AlignedScene& today) {
    const recording::Divergence& divergence = change.divergence;
    if (!divergence.reproduces_as_recorded) {
        return replay::likely_causes(recording, recording.scene(), divergence);
    }
    std::vector<Cause> edits = edits_since(recording, today, change.places);
    std::erase_if(edits, [](const Cause& edit) { return edit.kind == "fingerprint"; });
    const std::vector<Cause> corrected =
        changed_corrections(recording.scene().tuning.rules, today.scene.tuning.rules);
    if (edits.size() + corrected.size() <= 1) {
        return edits;
    }
    const auto is_enough = [&](const Cause& edit) {
        const Result<Scene> scene = with_one_edit(recording.scene(), today.scene, edit);
        return scene && changes_by(recording, *scene, divergence.tick);
    };
    std::vector<Cause> enough;
    std::ranges::copy_if(corrected, std::back_inserter(enough), is_enough);
    std::vector<Cause> others;
    std::map<std::string_view, std::size_t> seen;
    for (Cause& edit : edits) {
        // The level is tried as a whole, and its nearest object stands for it.
        const std::size_t most = edit.kind == "tuning" ? max_tried_keys : 1;
        const bool tried = edit.kind != "rules" && seen[edit.kind]++ < most;
        (tried && is_enough(edit) ? enough : others).push_back(std::move(edit));
    }
    for (Cause& cause : enough) {
        const bool one_of_several = cause.kind == "level" && today.edits.size() > 1;
        cause.text += one_of_several ? " (the level's edits are enough by themselves)"
                                     : " (enough by itself)";
        cause.play_tick = divergence.tick;
    }
    enough.insert(enough.end(), others.begin(), others.end());
    return enough;
}

}  // namespace footfall::testing
