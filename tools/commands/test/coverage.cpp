#include "tools/commands/test/coverage.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tools/lib/io/text.hpp"

namespace footfall::testing {
namespace {

constexpr std::size_t max_listed_misses = 24;

/// Reading first keeps the flag in every core's cache.
void raise_flag(std::atomic<bool>& flag) {
    if (!flag.load(std::memory_order_relaxed)) {
        flag.store(true, std::memory_order_relaxed);
    }
}

bool is_enabled(State state, const Tuning& tuning) {
    switch (state) {
        case State::wall_grab:
        case State::wall_jump:
            return tuning.wall.enabled != 0;
        case State::ledge_hang:
        case State::mantle:
            return tuning.ledge.enabled != 0;
        case State::ladder:
            return tuning.ladder.enabled != 0;
        case State::grab:
        case State::grabbed:
            return tuning.grab.enabled != 0;
        default:
            return true;
    }
}

bool is_possible(State state, const Scene& scene) {
    return is_enabled(state, scene.tuning) ||
           std::ranges::any_of(scene.classes,
                               [&](const Tuning& tuning) { return is_enabled(state, tuning); });
}

Coverage::Row row_of(std::string_view key, const std::map<std::string, bool, std::less<>>& names) {
    Coverage::Row row{key, names.size()};
    for (const auto& [name, reached] : names) {
        if (!reached) {
            row.missed.push_back(name);
        }
    }
    row.reached = row.total - row.missed.size();
    return row;
}

/// A run of missed lines goes on over those that have no code.
void add_lines(Coverage::Row& row, const std::string& file, const std::map<int, bool>& lines) {
    int first = 0;
    for (const auto& [line, ran] : lines) {
        ++row.total;
        row.reached += ran ? 1 : 0;
        if (ran) {
            first = 0;
        } else if (first == 0) {
            first = line;
            row.missed.push_back(fmt::format("{}:{}", file, line));
        } else {
            row.missed.back() = fmt::format("{}:{}-{}", file, first, line);
        }
    }
}

}  // namespace

void Reached::watch(const World& world) {
    for (const Player& player : world.players) {
        raise_flag(states_[static_cast<std::size_t>(player.state)]);
    }
    for (const Event& event : world.events) {
        if (event.type == EventType::trigger_enter) {
            raise_flag(volumes_.at(event.subject));
        } else if (event.type == EventType::shot || event.type == EventType::swing) {
            raise_flag(weapons_.at(event.subject));
        } else if (event.type == EventType::projectile_spawn) {
            const auto shot = std::ranges::find(world.projectiles, event.subject, &Projectile::id);
            const Player* thrower = find_player(world, event.player);
            if (shot != world.projectiles.end() || thrower != nullptr) {
                raise_flag(
                    weapons_[shot != world.projectiles.end() ? shot->weapon : thrower->weapon]);
            }
        }
    }
}

Coverage::Coverage(std::span<const std::filesystem::path> levels) {
    for (const std::filesystem::path& file : levels) {
        levels_[file.stem().string()] = false;
    }
}

Scene Coverage::watching(Scene scene) {
    if (scene.script) {
        Script script = *scene.script;
        script.watch_lines = [this](std::string_view file, int line, bool ran) {
            const std::scoped_lock lock{mutex_};
            lines_[std::string{file}][line] |= ran;
        };
        scene.script = std::make_shared<const Script>(std::move(script));
    }
    return scene;
}

void Coverage::add(const Reached& reached, const Scene& scene, const std::string& level_name) {
    const std::scoped_lock lock{mutex_};
    for (std::size_t i = 0; i < reached.states_.size(); ++i) {
        const auto state = static_cast<State>(i);
        const bool exists = is_scripted(state) ? script_index(state) < scene.declared().moves.size()
                                               : i < state_names.size();
        if (exists && (reached.states_[i] || is_possible(state, scene))) {
            states_[std::string{name_of(state, scene.declared())}] |= reached.states_[i];
        }
    }
    for (std::size_t i = 1; i <= scene.tuning.weapons.size(); ++i) {
        weapons_[std::string{weapon_name(static_cast<std::uint8_t>(i), scene.declared())}] |=
            reached.weapons_.at(i);
    }
    const auto level = levels_.find(std::filesystem::path{level_name}.stem().string());
    if (level == levels_.end()) {
        return;
    }
    level->second = true;
    for (std::size_t i = 0; i < reached.volumes_.size(); ++i) {
        if (const Volume& volume = scene.level->volumes[i]; volume.kind == VolumeKind::trigger) {
            triggers_[level->first + ":" + volume.name] |= reached.volumes_[i];
        }
    }
}

std::vector<Coverage::Row> Coverage::rows() const {
    Row lines{"lines"};
    for (const auto& [file, flags] : lines_) {
        add_lines(lines, file, flags);
    }
    return {row_of("states", states_), row_of("weapons", weapons_), row_of("levels", levels_),
            row_of("triggers", triggers_), std::move(lines)};
}

std::string missed_text(const Coverage::Row& row) {
    const auto listed = std::span{row.missed}.first(std::min(row.missed.size(), max_listed_misses));
    const std::size_t more = row.missed.size() - listed.size();
    return io::printable(fmt::format("{}{}", fmt::join(listed, ", "),
                                     more > 0 ? fmt::format(", and {} more", more) : ""));
}

std::string coverage_text(std::span<const Coverage::Row> rows) {
    std::string text = "Coverage:\n";
    for (const Coverage::Row& row : rows) {
        const std::string share = fmt::format("{} of {}", row.reached, row.total);
        if (!row.missed.empty()) {
            text +=
                fmt::format("  {:<10}{:<12} never reached: {}\n", row.key, share, missed_text(row));
        } else if (row.total > 0) {
            text += fmt::format("  {:<10}{}\n", row.key, share);
        }
    }
    return text;
}

nlohmann::ordered_json coverage_json(std::span<const Coverage::Row> rows) {
    nlohmann::ordered_json json;
    for (const Coverage::Row& row : rows) {
        json[std::string{row.key}] = {
            {"total", row.total}, {"reached", row.reached}, {"missed", row.missed}};
    }
    return json;
}

}  // namespace footfall::testing
