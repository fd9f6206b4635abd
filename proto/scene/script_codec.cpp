#include "proto/scene/script_codec.hpp"

#include "proto/scene/flat.hpp"
#include "proto/schema/scene_generated.h"
#include "sim/state/level.hpp"

namespace footfall::codec {

std::vector<std::uint8_t> encode_script(const ScriptFiles& files) {
    if (files.empty()) {
        return {};
    }
    flatbuffers::FlatBufferBuilder builder;
    std::vector<flatbuffers::Offset<cooked::ScriptFile>> tables;
    for (const ScriptFile& file : files) {
        const auto name = builder.CreateString(file.name);
        const auto text = builder.CreateString(file.text);
        tables.push_back(cooked::CreateScriptFile(builder, name, text));
    }
    builder.Finish(cooked::CreateScriptDirect(builder, &tables));
    const std::span<const std::uint8_t> bytes = flat::bytes_of(builder);
    return {bytes.begin(), bytes.end()};
}

Result<ScriptFiles> decode_script(std::span<const std::uint8_t> bytes) {
    constexpr std::size_t max_tables = 1024;
    if (bytes.size() > max_cooked_script_bytes) {
        return fail("the script is larger than any that can be loaded");
    }
    ScriptFiles files;
    if (bytes.empty()) {
        return files;
    }
    const std::vector<std::uint8_t> aligned_copy{bytes.begin(), bytes.end()};
    const auto* stored = flat::verified_root<cooked::Script>(aligned_copy, max_tables);
    if (stored == nullptr) {
        return fail("the script is not a valid FlatBuffer");
    }
    std::size_t room = bytes.size();
    for (flatbuffers::uoffset_t i = 0; i < flat::size_of(stored->files()); ++i) {
        const cooked::ScriptFile& file = *stored->files()->Get(i);
        const std::size_t size = file.text() != nullptr ? file.text()->size() : 0;
        if (size > room) {
            return fail("the script's files share their text");
        }
        room -= size;
        files.push_back(
            {flat::text_of(file.name(), max_name_bytes), flat::text_of(file.text(), size)});
    }
    return files;
}

}  // namespace footfall::codec
