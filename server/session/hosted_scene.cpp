#include "server/session/hosted_scene.hpp"

#include "proto/link/terms.hpp"
#include "proto/scene/codec.hpp"
#include "proto/scene/compression.hpp"
#include "proto/scene/script_codec.hpp"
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
    if (hosted.scene.script) {
        const std::vector<std::uint8_t> script = codec::encode_script(hosted.scene.script->files);
        hosted.script = codec::compress(script);
        hosted.script_hash = codec::hash_bytes(script);
    }
    return std::make_shared<const HostedScene>(std::move(hosted));
}

std::span<const std::uint8_t> HostedScene::chunk(std::size_t index) const {
    const std::size_t before_script = link::chunks_for(bytes.size());
    const std::span whole{index < before_script ? bytes : script};
    index -= index < before_script ? 0 : before_script;
    if (index >= link::chunks_for(whole.size())) {
        return {};
    }
    const auto rest = whole.subspan(index * link::chunk_bytes);
    return rest.first(std::min(rest.size(), link::chunk_bytes));
}

std::string HostedScene::why_unpredicted(snapshot::Dialect dialect) const {
    if (is_predictable_in(dialect)) {
        return "a client plays without prediction, because its build simulates these rules "
               "differently; build it and the server from the same version";
    }
    std::string changes;
    const auto add = [&](const std::string& change) {
        changes += (changes.empty() ? "" : " and ") + change;
    };
    if (scene.tuning.rules != Rules{first_rules_version}) {
        add("with --rules 1");
    }
    for (const TuningKey& key : tuning_keys()) {
        if (is_in_use(key, scene.tuning)) {
            add("without " + std::string{key.name});
        }
    }
    if (!script.empty() || changes.empty()) {
        add("without the game's script");
    }
    return "a client of the first release plays without prediction; it would predict on a server "
           "that ran " +
           changes;
}

}  // namespace footfall::server
