#include "tests/network/direct.hpp"

namespace footfall::test {

std::vector<Payload> split_payloads(transport::Bytes bytes) {
    std::vector<Payload> payloads;
    while (bytes.size() > 2) {
        const std::size_t size = std::min({std::size_t{bytes[0]} + std::size_t{bytes[1]} * 256,
                                           bytes.size() - 2, transport::max_payload_bytes});
        payloads.emplace_back(bytes.subspan(2, size));
        bytes = bytes.subspan(2 + size);
    }
    return payloads;
}

void append_payload(std::vector<std::uint8_t>& bytes, transport::Bytes payload) {
    bytes.push_back(static_cast<std::uint8_t>(payload.size()));
    bytes.push_back(static_cast<std::uint8_t>(payload.size() / 256));
    bytes.insert(bytes.end(), payload.begin(), payload.end());
}

Level brawl_room() {
    Level level;
    add_box(level.mesh, {{-7, 0, -7}, {7, 8, 7}});
    for (const float x : {-3.0F, 0.0F, 3.0F}) {
        for (const float z : {-3.0F, 0.0F, 3.0F}) {
            level.spawns.push_back({.position = {x, 0, z}});
        }
    }
    level.volumes.push_back({.name = "middle", .mesh = box_mesh({2, 2, 2})});
    level.platforms.push_back({box_mesh({2, 0.2F, 2}), {{5.5F, 0, 5.5F}, {5.5F, 2, 5.5F}}, 1, 20});
    level.props.push_back({.position = {-5.5F, 0.5F, -5.5F}});
    return level;
}

}  // namespace footfall::test
