#pragma once

// A game's folder with a recording, which a test then edits.

#include "tests/games/studio.hpp"

namespace footfall::test {

inline constexpr std::array<double, 3> no_size{};

struct Block {
    std::string name;
    std::array<double, 3> middle{};
    std::array<double, 3> size{1, 1, 1};
    nlohmann::json extras = nlohmann::json::object();
};

/// A level in glTF, in which each block is a copy of one cube, or an empty if it has no size.
inline std::string gltf_of(const std::vector<Block>& blocks) {
    nlohmann::json gltf = nlohmann::json::parse(R"({
      "asset": {"version": "2.0"},
      "bufferViews": [{"buffer": 0, "byteLength": 96},
                      {"buffer": 0, "byteOffset": 96, "byteLength": 36}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 8},
                    {"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 36}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}]})");
    gltf["buffers"][0] = {{"byteLength", 132},
                          {"uri",
                           "data:application/octet-stream;base64,"
                           "AAAAvwAAAL8AAAC/AAAAPwAAAL8AAAC/AAAAvwAAAD8AAAC/AAAAPwAAAD8A"
                           "AAC/AAAAvwAAAL8AAAA/AAAAPwAAAL8AAAA/AAAAvwAAAD8AAAA/AAAAPwAA"
                           "AD8AAAA/AAQGAAYCAQMHAQcFAAEFAAUEAgYHAgcDAAIDAAMBBAUHBAcG"}};
    for (const Block& block : blocks) {
        gltf["scenes"][0]["nodes"].push_back(gltf["nodes"].size());
        nlohmann::json node{
            {"name", block.name}, {"translation", block.middle}, {"extras", block.extras}};
        if (block.size[0] > 0) {
            node.update({{"mesh", 0}, {"scale", block.size}});
        }
        gltf["nodes"].push_back(node);
    }
    return gltf.dump();
}

/// A walled yard, with a shelf outside it that nobody can reach.
inline std::vector<Block> yard_blocks() {
    return {{"floor_north", {0, -0.5, -6}, {24, 1, 12}},
            {"floor_south", {0, -0.5, 6}, {24, 1, 12}},
            {"wall_east", {12, 4, 0}, {1, 8, 25}},
            {"wall_west", {-12, 4, 0}, {1, 8, 25}},
            {"wall_north", {0, 4, -12}, {25, 8, 1}},
            {"wall_south", {0, 4, 12}, {25, 8, 1}},
            {"step", {5, 0.1, 5}, {3, 0.2, 3}},
            {"cover", {-5, 0.5, 4}, {2, 1, 1}},
            {"shelf", {40, -0.5, 0}, {10, 1, 10}},
            {"platform_lift", {8, 0, -8}, {3, 0.2, 3}, {{"path", {{8, 0, -8}, {8, 1, -8}}}}},
            {"prop_crate", {0, 0.5, 0}},
            {"prop_spare", {42, 0.5, 2}},
            {"trigger_middle", {0, 1, 0}, {22, 2, 6}},
            {"spawn1", {-3, 0, 8}, no_size},
            {"spawn2", {3, 0, 8}, no_size},
            {"spawn3", {-3, 0, -8}, no_size},
            {"spawn4", {3, 0, -8}, no_size}};
}

struct TestedGame : Studio {
    std::vector<Block> blocks = yard_blocks();

    void save_level(const std::string& name = "yard") const {
        write("g/levels/" + name + ".gltf", gltf_of(blocks));
    }

    Block& block(std::string_view name) { return *std::ranges::find(blocks, name, &Block::name); }

    void remove(std::string_view name) {
        std::erase_if(blocks, [&](const Block& one) { return one.name == name; });
    }

    /// As a server records, with hashes alone.
    void record(std::string_view scenario, const std::string& name = "match") const {
        write("s.toml", scenario);
        run(0, {"run", "s.toml", "--game", "g", "--record", "g/recordings/" + name + ".ffr",
                "--hashes-only"});
    }

    /// The first recording's result.
    nlohmann::json test(int status, const Arguments& flags = {}) const {
        return json(status, Arguments{"test", "g"} + flags).at("recordings").at(0);
    }

    void verify(int status) const {
        run(status, {"replay", "verify", "g/recordings", "--game", "g"});
    }
};

inline constexpr std::string_view bot_match = "ticks = 900\n[[player]]\nbot = 'mixed'\ncount = 6\n";

/// Runs north through the trigger and into the crate, and jumps in tick 400.
inline constexpr std::string_view crate_run = R"(ticks = 900
[[player]]
position = [0, 0, 9]
input = [{ tick = 60, move = [0, 1], hold = ["run"] }, { tick = 200, move = [0, 0] },
         { tick = 400, press = ["jump"] }]
)";

inline const nlohmann::json& first_cause(const nlohmann::json& result) {
    return result.at("divergence").at("causes").at(0);
}

inline bool says(const nlohmann::json& cause, std::string_view words) {
    return contains(cause.at("text").get<std::string>(), words);
}

}  // namespace footfall::test
