#include "sim/script/loading.hpp"

#include <algorithm>

#include "sim/script/runtime.hpp"
#include "sim/script/tunings.hpp"

namespace footfall::script {
namespace {

/// So that a file gives the same recording however an editor saved it.
std::string plain_text(std::string_view text) {
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    std::string plain;
    for (const char letter : text) {
        while (letter == '\n' && plain.ends_with('\r')) {
            plain.pop_back();
        }
        plain += letter;
    }
    return plain;
}

/// `require` has already turned every dot but the last into a slash.
bool stays_in_folder(std::string_view name) {
    const auto is_odd = [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' || letter == '\\' || letter == ':';
    };
    return name.size() <= max_name_bytes && !name.starts_with('/') &&
           name.find("//") == std::string_view::npos && std::ranges::none_of(name, is_odd);
}

Result<Scene> scripted(const Runtime& runtime, Scene scene, ScriptFiles files) {
    Result<std::vector<Tuning>> tunings = declared_tunings(runtime);
    if (!tunings) {
        return fail(tunings.error());
    }
    scene.tuning = tunings->front();
    scene.classes.assign(tunings->begin() + 1, tunings->end());
    scene.as_first_release = false;
    scene.script = std::make_shared<const Script>(Script{std::move(files), runtime.declared});
    return scene;
}

}  // namespace

Result<Scene> load_into(const Scene& scene, ScriptFiles files, const ScriptOpener& open) {
    for (ScriptFile& file : files) {
        if (file.name.size() > max_name_bytes) {
            return fail("a file of the script has a name of more than " +
                        std::to_string(max_name_bytes) + " bytes");
        }
        file.text = plain_text(file.text);
    }
    // It starts again for each file that it opens, so the last run is the one that a client makes.
    for (;;) {
        Runtime runtime{scene};
        const Result<> loaded = runtime.load(files);
        if (loaded) {
            return scripted(runtime, scene, std::move(files));
        }
        const std::string& name = runtime.vm.missing_file();
        if (!open || name.empty() || !stays_in_folder(name)) {
            return fail(loaded.error());
        }
        const Result<std::string> text = open(name);
        if (!text) {
            return fail(to_string(ScriptError{runtime.vm.error().where, text.error().message}));
        }
        files.push_back({name, plain_text(*text)});
    }
}

}  // namespace footfall::script
