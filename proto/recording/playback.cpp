#include "proto/recording/playback.hpp"

#include <algorithm>
#include <cassert>

#include "proto/recording/roster.hpp"
#include "sim/state/fields.hpp"

namespace footfall::recording {
namespace {

tl::unexpected<Error> fail_at(std::uint64_t tick, const Error& error) {
    return fail("tick " + std::to_string(tick) + " cannot be played: " + error.message);
}

void translate_buttons(TickInput& input, const Declarations& from, const Declarations& to) {
    for (Command& command : input.commands) {
        recording::translate_buttons(command, from, to);
    }
    for (NpcCommand& npc : input.npc_commands) {
        recording::translate_buttons(npc.command, from, to);
    }
}

}  // namespace

void translate_buttons(Command& command, const Declarations& from, const Declarations& to) {
    for (std::uint32_t* buttons : {&command.pressed, &command.held}) {
        const std::uint32_t declared = *buttons >> first_script_button;
        *buttons &= (1U << first_script_button) - 1;
        for (std::size_t i = 0; i < from.buttons.size() && declared >> i != 0; ++i) {
            if ((declared >> i & 1U) != 0) {
                const std::optional<Button> button = button_named(from.buttons[i], to);
                *buttons |= button ? bit(*button) : 0;
            }
        }
    }
}

Playback::Playback(const Recording& recording, const Scene& scene, bool follows_file)
    : recording_{recording}, reader_{recording}, simulator_{scene}, follows_file_{follows_file} {
    assert(scene.tick_rate == recording.scene().tick_rate);
}

Result<Playback> Playback::as_recorded(const Recording& recording) {
    Playback playback{recording, recording.scene(), true};
    return playback.jump_to_keyframe(0).map([&] { return std::move(playback); });
}

Result<Playback> Playback::replayed(const Recording& recording, const Scene& scene) {
    Playback playback{recording, scene, false};
    return playback.jump_to_keyframe(0).map([&] { return std::move(playback); });
}

Result<Playback> Playback::carried(const Recording& recording, const Scene& scene) {
    Playback playback{recording, scene, false};
    playback.change_.emplace(recording.scene(), scene);
    if (scene.declared().buttons != recording.scene().declared().buttons) {
        playback.translated_ = std::make_unique<RecordedTick>();
    }
    return playback.jump_to_keyframe(0).map([&] { return std::move(playback); });
}

bool Playback::at_end() const {
    return now_.world.tick >= recording_.ticks().end;
}

Result<> Playback::step() {
    assert(!at_end());
    const std::uint64_t tick = recording_.next_kept(now_.world.tick);
    if (tick != now_.world.tick) {
        if (auto jumped = jump_to_keyframe(tick); !jumped) {
            return jumped;
        }
    }
    played_ = nullptr;
    auto recorded = reader_.at(tick);
    if (!recorded) {
        return fail(recorded.error());
    }
    if (translated_) {
        *translated_ = **recorded;
        translate_buttons(translated_->input, recording_.scene().declared(), scene().declared());
        recorded = translated_.get();
    }
    const TickInput& input = (*recorded)->input;
    if (auto checked = check_input(input, now_.world); !checked) {
        return fail_at(tick, checked.error());
    }
    simulator_.step(now_.world, input);
    played_ = *recorded;
    update_roster(now_.members, input, played_->joined);
    matches_ = hash_world(now_.world, scratch_) == played_->hash;
    return follows_file_ && !matches_ ? follow_file() : Result<>{};
}

Result<> Playback::follow_file() {
    const std::uint64_t tick = now_.world.tick;
    Result<World> world;
    if (std::ranges::binary_search(recording_.keyframe_ticks(), tick)) {
        world = recording_.keyframe_before(tick).map(
            [](Keyframe&& keyframe) { return std::move(keyframe.world); });
    } else if (!played_->state.empty()) {
        world = load_world(played_->state).map_error([&](const Error& error) {
            return naming_builds(error, recording_.build());
        });
        if (world) {
            world->trails = now_.world.trails;
        }
    } else {
        return {};
    }
    if (!world) {
        return fail_at(played_->tick, world.error());
    }
    if (world->tick != tick || hash_world(*world, scratch_) != played_->hash ||
        !std::ranges::equal(std::span{world->players}.first(count_people(*world)), now_.members, {},
                            &Player::id, &Member::player)) {
        return fail_at(played_->tick, {"its recorded state contradicts its hash or its joins"});
    }
    if (auto checked = check_world(*world, simulator_.scene()); !checked) {
        return fail_at(played_->tick, checked.error());
    }
    now_.world = std::move(*world);
    matches_ = true;
    return {};
}

Result<> Playback::seek(std::uint64_t tick) {
    const TickRange range = recording_.ticks();
    tick = std::clamp(tick, range.first, range.end);
    if (tick == range.first || recording_.next_kept(tick - 1) != tick - 1) {
        return jump_to_keyframe(recording_.next_kept(tick));
    }
    const std::uint64_t keyframe =
        *(std::ranges::lower_bound(recording_.keyframe_ticks(), tick) - 1);
    const bool on_the_way = keyframe <= now_.world.tick && now_.world.tick <= tick &&
                            played_ != nullptr && (matches_ || follows_file_);
    Result<> result = on_the_way ? Result<>{} : jump_to_keyframe(keyframe);
    while (result && now_.world.tick < tick) {
        result = step();
    }
    return result;
}

Result<> Playback::restore(Keyframe keyframe) {
    if (auto checked = check_world(keyframe.world, simulator_.scene()); !checked) {
        return fail_at(keyframe.world.tick, checked.error());
    }
    now_ = std::move(keyframe);
    played_ = nullptr;
    matches_ = true;
    return {};
}

Result<> Playback::jump_to_keyframe(std::uint64_t tick) {
    return recording_.keyframe_before(tick).and_then([&](Keyframe&& keyframe) {
        const Scene& scene = simulator_.scene();
        if (change_) {
            return check_world(keyframe.world, recording_.scene()).and_then([&] {
                losses_ = change_->apply(keyframe.world);
                // Before `on.start` the match's fields hold only defaults, which an edit may
                // change.
                if (keyframe.world.tick == 0 && keyframe.world.game.stage == GameStage::created) {
                    keyframe.world.game.match = scene.declared().match.defaults;
                }
                return restore(std::move(keyframe));
            });
        }
        // `restore` refuses a world that does not fit even the script that it was recorded with.
        if (scene.script != recording_.scene().script &&
            check_world(keyframe.world, recording_.scene())) {
            carry_over(keyframe.world, recording_.scene(), scene);
        }
        if (scene.level->props != recording_.scene().level->props) {
            keyframe.world.props = make_world(scene, keyframe.world.seed).props;
        }
        return restore(std::move(keyframe));
    });
}

Result<Keyframe> last_state(const Recording& recording) {
    return Playback::as_recorded(recording).and_then([&](Playback&& playback) {
        return playback.seek(recording.ticks().end).map([&] { return playback.keyframe(); });
    });
}

}  // namespace footfall::recording
