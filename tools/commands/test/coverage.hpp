#pragma once

// Which states, weapons, triggers and lines of the script the tests reach.

#include <array>
#include <atomic>
#include <filesystem>
#include <map>
#include <mutex>

#include <nlohmann/json_fwd.hpp>

#include "sim/tick/scene.hpp"

namespace footfall::testing {

/// What was reached in one scene, by that scene's numbers. Any thread may add to it.
class Reached {
public:
    explicit Reached(const Scene& scene) : volumes_(scene.level->volumes.size()) {}

    /// Call after each tick.
    void watch(const World& world);

private:
    friend class Coverage;
    std::array<std::atomic<bool>, 256> states_{};
    std::array<std::atomic<bool>, 256> weapons_{};
    std::vector<std::atomic<bool>> volumes_;
};

/// The sum over all scenes, by name. Any thread may add to it.
class Coverage {
public:
    /// Each of these levels is reported if no test plays on it.
    explicit Coverage(std::span<const std::filesystem::path> levels);

    /// The scene, with a script whose simulators report their lines here as they are destroyed.
    Scene watching(Scene scene);

    /// `level_name` is its file's.
    void add(const Reached& reached, const Scene& scene, const std::string& level_name);

    struct Row {
        std::string_view key;  ///< "states".
        std::size_t total = 0;
        std::size_t reached = 0;
        std::vector<std::string> missed;  ///< Lines are in runs, as "game.lua:12-14".
    };

    /// Once all tests have run.
    std::vector<Row> rows() const;

private:
    using Names = std::map<std::string, bool, std::less<>>;

    std::mutex mutex_;
    Names states_;
    Names weapons_;
    Names triggers_;
    Names levels_;
    std::map<std::string, std::map<int, bool>, std::less<>> lines_;
};

/// The first of them and a count of the rest, for a line of text.
std::string missed_text(const Coverage::Row& row);

std::string coverage_text(std::span<const Coverage::Row> rows);
nlohmann::ordered_json coverage_json(std::span<const Coverage::Row> rows);

}  // namespace footfall::testing
