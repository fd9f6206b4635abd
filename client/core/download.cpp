#include "client/core/download.hpp"

#include "proto/link/terms.hpp"
#include "proto/scene/codec.hpp"
#include "proto/scene/compression.hpp"
#include "proto/scene/script_codec.hpp"
#include "sim/script/output_filter.hpp"

namespace footfall::client {
namespace {

Result<std::vector<std::uint8_t>> unpacked(transport::Bytes bytes, std::size_t max_bytes,
                                           std::uint64_t hash) {
    Result<std::vector<std::uint8_t>> contents = codec::decompress(bytes, max_bytes);
    if (contents && codec::hash_bytes(*contents) != hash) {
        return fail("it does not have the hash that the server gave");
    }
    return contents;
}

}  // namespace

Result<> check_terms(const SessionTerms& terms) {
    if (terms.tick_rate < min_tick_rate || terms.tick_rate > max_tick_rate || terms.interval == 0 ||
        terms.interval > terms.tick_rate) {
        return fail("the server offers " + std::to_string(terms.tick_rate) +
                    " ticks a second and a snapshot every " + std::to_string(terms.interval) +
                    " ticks, which this client cannot play");
    }
    if (terms.tuning_bytes > codec::max_cooked_tuning_bytes ||
        terms.level_bytes > codec::max_cooked_level_bytes ||
        terms.script_bytes > codec::max_cooked_script_bytes) {
        return fail("the server's level, tuning or script is larger than this client takes");
    }
    return {};
}

Download::Download(const SessionTerms& terms, std::shared_ptr<SceneCache> cache, const Scene* known)
    : terms_{terms}, cache_{std::move(cache)} {
    if (known != nullptr) {
        known_ = Scene{known->level, known->tree};
    }
}

const Scene* Download::cached() const {
    if (known_) {
        return &*known_;
    }
    return cache_ ? cache_->find(terms_.level_hash) : nullptr;
}

void Download::add_wanted(transport::Time now, transport::Time patience,
                          std::vector<std::uint32_t>& wanted) {
    for (Request& request : requests_) {
        if (now - request.asked_at >= patience) {
            request.asked_at = now;
            wanted.push_back(request.index);
        }
    }
    const auto ask = [&](std::vector<std::uint8_t>& bytes, std::size_t first_chunk,
                         std::size_t needed, std::size_t total) {
        while (requests_.size() < link::max_wanted_chunks && bytes.size() < needed) {
            const auto index =
                static_cast<std::uint32_t>(first_chunk + bytes.size() / link::chunk_bytes);
            bytes.resize(std::min(bytes.size() + link::chunk_bytes, total));
            requests_.push_back({index, now});
            wanted.push_back(index);
        }
    };
    ask(script_, link::chunks_for(total_bytes()), terms_.script_bytes, terms_.script_bytes);
    ask(bytes_, 0, needed_scene_bytes(), total_bytes());
}

bool Download::receive(std::uint32_t index, transport::Bytes chunk) {
    const auto request = std::ranges::find(requests_, index, &Request::index);
    if (request == requests_.end()) {
        return true;
    }
    const std::size_t before_script = link::chunks_for(total_bytes());
    const auto rest = index < before_script
                          ? std::span{bytes_}.subspan(index * link::chunk_bytes)
                          : std::span{script_}.subspan((index - before_script) * link::chunk_bytes);
    if (chunk.size() != std::min(rest.size(), link::chunk_bytes)) {
        return false;
    }
    std::ranges::copy(chunk, rest.begin());
    received_ += chunk.size();
    requests_.erase(request);
    return true;
}

bool Download::load_level() {
    if (cached() != nullptr) {
        return true;
    }
    if (!loader_) {
        const auto packed = transport::Bytes{bytes_}.subspan(terms_.tuning_bytes);
        loader_ = cache_ ? cache_->loader_for(packed, terms_.level_hash)
                         : std::make_shared<LevelLoader>(packed, terms_.level_hash);
    }
    return loader_->advance().has_value();
}

std::size_t Download::needed_scene_bytes() const {
    return cached() != nullptr ? terms_.tuning_bytes : total_bytes();
}

bool Download::complete() const {
    // Another client may have put the level in the cache since its chunks were asked for.
    const auto is_needed = [&](const Request& request) {
        return request.index < link::chunks_for(needed_scene_bytes()) ||
               request.index >= link::chunks_for(total_bytes());
    };
    return bytes_.size() >= needed_scene_bytes() && script_.size() == terms_.script_bytes &&
           std::ranges::none_of(requests_, is_needed);
}

Result<Scene> Download::finish() {
    Result<Scene> scene = unscripted_scene();
    if (!scene || script_.empty()) {
        return scene;
    }
    return unpacked(script_, codec::max_cooked_script_bytes, terms_.script_hash)
        .and_then([](const auto& contents) { return codec::decode_script(contents); })
        .and_then([&](ScriptFiles files) { return with_script(*scene, std::move(files)); })
        .map_error([](const Error& error) {
            return Error{"the server's script cannot be used: " + fit_for_a_log(error.message)};
        });
}

Result<Scene> Download::unscripted_scene() {
    const transport::Bytes bytes = bytes_;
    const Result<Tuning> tuning =
        unpacked(bytes.first(terms_.tuning_bytes), codec::max_cooked_tuning_bytes,
                 terms_.tuning_hash)
            .and_then([](const auto& contents) { return codec::decode_tuning(contents); });
    if (!tuning) {
        return fail("the server's tuning cannot be used: " + tuning.error().message);
    }
    if (const Scene* known = cached()) {
        return retuned(*known, *tuning, terms_.tick_rate);
    }
    const Result<Scene>& level = *loader_->advance();
    if (!level) {
        return fail("the server's level cannot be used: " + level.error().message);
    }
    Result<Scene> scene = retuned(*level, *tuning, terms_.tick_rate);
    if (scene && cache_) {
        cache_->add(*scene, terms_.level_hash);
    }
    return scene;
}

}  // namespace footfall::client
