#include "tools/importer/load.hpp"

#include <algorithm>

#include "proto/scene/level_file.hpp"
#include "sim/playground/playground.hpp"
#include "tools/importer/cook.hpp"
#include "tools/importer/gltf/reader.hpp"
#include "tools/importer/obj.hpp"
#include "tools/importer/refusal.hpp"
#include "tools/lib/io/files.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer {
namespace {

constexpr std::size_t most_warnings = 20;

/// The name of a format that an editor can export as glTF, if the file is in one.
std::optional<std::string_view> foreign_format(std::string_view extension, std::string_view bytes) {
    if (extension == ".fbx" || bytes.starts_with("Kaydara FBX") || bytes.starts_with("; FBX")) {
        return "an FBX file";
    }
    if (extension.starts_with(".blend") || bytes.starts_with("BLENDER")) {
        return "a Blender .blend file";
    }
    for (const char* other :
         {".3ds", ".dae", ".escn", ".max", ".ply", ".prefab", ".scn", ".stl", ".tscn", ".uasset",
          ".umap", ".unity", ".usd", ".usda", ".usdc", ".usdz"}) {
        if (extension == other) {
            return "in a format";
        }
    }
    return std::nullopt;
}

Result<> check_format(const std::filesystem::path& path, std::string_view bytes) {
    if (const auto format = foreign_format(io::extension_of(path), bytes)) {
        return fail(
            fmt::format("{}: it is {} that Footfall does not read; export it as glTF "
                        "(.glb or .gltf) or OBJ",
                        path.string(), *format));
    }
    if (bytes.starts_with("version https://git-lfs")) {
        return fail(path.string() + ": it is a Git LFS pointer; run git lfs pull to get the level");
    }
    return {};
}

/// The contents decide the format, so a pipe or a misnamed file works too.
importer::Model read_model(std::string bytes, const std::filesystem::path& path, Rules rules) {
    if (bytes.starts_with("glTF")) {
        return importer::gltf::read_gltf(std::move(bytes), path.parent_path(), rules);
    }
    const std::string extension = io::extension_of(path);
    Result<std::string> text = io::decode_text(std::move(bytes));
    const std::size_t first = text ? text->find_first_not_of(" \t\n") : 0;
    if (first == std::string::npos) {
        importer::refuse("it is empty");
    }
    const bool is_json = text && (*text)[first] == '{';
    if (extension == ".glb" && !is_json) {
        importer::refuse(R"(it is not a GLB file: it does not begin with "glTF")");
    }
    if (!text) {
        importer::refuse("it is not glTF, GLB or OBJ: {}", text.error().message);
    }
    if (is_json || extension == ".gltf") {
        return importer::gltf::read_gltf(std::move(*text), path.parent_path(), rules);
    }
    return importer::read_obj(*text, rules);
}

/// For a level that needs no cooking.
Result<LoadedLevel> as_loaded(Level level, const LevelSource& source) {
    if (source.scale != 1 || source.up != UpAxis::y) {
        return fail("--scale and --up apply only to a level in glTF, GLB or OBJ");
    }
    LoadedLevel loaded{.level = std::move(level)};
    loaded.tree = std::make_shared<const LevelTree>(loaded.level.mesh);
    const auto in_file = [&origin = loaded.level.origin](Vec3 at) {
        return std::array{origin[0] + at.x, origin[1] + at.y, origin[2] + at.z};
    };
    loaded.report = {.triangles = loaded.level.mesh.triangles.size(),
                     .min = in_file(loaded.tree->bounds().min),
                     .max = in_file(loaded.tree->bounds().max),
                     .marked_spawns = true};
    return loaded;
}

Result<LoadedLevel> read_cooked(std::span<const std::uint8_t> bytes, const LevelSource& source) {
    return codec::decode_level_file(bytes)
        .and_then([&](Level level) { return as_loaded(std::move(level), source); })
        .map_error(
            [&](const Error& error) { return Error{source.path.string() + ": " + error.message}; });
}

}  // namespace

Result<LoadedLevel> import_level(std::string bytes, const LevelSource& source,
                                 const Tuning& tuning) {
    if (const Result<> known = check_format(source.path, bytes); !known) {
        return fail(known.error());
    }
    const std::span octets{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    if (codec::is_level_file(octets) || io::extension_of(source.path) == cooked_level_extension) {
        return read_cooked(octets, source);
    }
    try {
        if (!(source.scale > 0 && std::isfinite(source.scale))) {
            importer::refuse("its scale must be above zero");
        }
        // A statement of its own frees the file's bytes before cooking begins.
        importer::Model model = read_model(std::move(bytes), source.path, tuning.rules);
        LoadedLevel loaded = cook(std::move(model), source, tuning);
        std::vector<std::string>& warnings = loaded.report.warnings;
        if (const std::size_t count = warnings.size(); count > most_warnings) {
            warnings.resize(most_warnings);
            warnings.back() = fmt::format("and {} more warnings", count - most_warnings + 1);
        }
        return loaded;
    } catch (const importer::Refusal& refusal) {
        const std::string line = refusal.line == 0 ? "" : fmt::format(":{}", refusal.line);
        return fail(fmt::format("{}{}: {}", source.path.string(), line, refusal.what()));
    } catch (const std::bad_alloc&) {
        return fail(source.path.string() + ": there is not enough memory to import it");
    }
}

bool imports_alike(const Tuning& a, const Tuning& b) {
    const auto is_alike = [&](const TuningKey& key) {
        return (!key.name.starts_with("capsule.") && key.name != "ladder.enabled") ||
               value_of(key, a) == value_of(key, b);
    };
    return a.rules == b.rules && a.surfaces.empty() == b.surfaces.empty() &&
           std::ranges::all_of(tuning_keys(), is_alike);
}

Result<LoadedLevel> load_level(const LevelSource& source, const Tuning& tuning) {
    if (source.path.empty()) {
        return as_loaded(playground_level(tuning.ladder.enabled != 0), source);
    }
    return check_format(source.path, {})
        .and_then([&] { return io::read_file(source.path, importer::max_file_bytes); })
        .and_then(
            [&](std::string bytes) { return import_level(std::move(bytes), source, tuning); });
}

}  // namespace footfall::importer
