#include "server/session/hosted_scene.hpp"

#include "proto/scene/codec.hpp"
#include "proto/scene/compression.hpp"
#include "server/session/session.hpp"
#include "sim/tick/fingerprint.hpp"

namespace footfall::server {

std::shared_ptr<const HostedScene> host_scene(Scene scene) {
    const std::vector<std::uint8_t> tuning = codec::encode_tuning(scene.tuning);
    const std::vector<std::uint8_t> level = codec::encode_level(*scene.level);
    HostedScene hosted{.scene = std::move(scene),
                       .bytes = codec::compress(tuning),
                       .tuning_hash = codec::hash_bytes(tuning),
                       .level_hash = codec::hash_bytes(level)};
    hosted.fingerprint = fingerprint(hosted.scene);
    hosted.tuning_bytes = static_cast<std::uint32_t>(hosted.bytes.size());
    codec::Compressor{}.append(level, hosted.bytes);
    hosted.bytes.shrink_to_fit();
    return std::make_shared<const HostedScene>(std::move(hosted));
}

}  // namespace footfall::server
