#include <mote/effect_file.h>
#include <mote/scene_file.h>

#include <algorithm>
#include <iostream>

#include "convert.h"
#include "data_folder.h"
#include "file_layout.h"
#include "subject.h"

namespace mote::cli {
namespace {

bool print(const Status& status) {
    if (!status.diagnostics().empty()) std::cerr << status.message() << '\n';
    return status.ok();
}

/// Copies the library effects that this one nests into `folder`. A file that is there already is the user's, and stays.
void copyNestedEffects(const Effect& effect, const std::filesystem::path& folder) {
    for (const EffectPart& part : effect.definition().emitters) {
        const auto* nested = std::get_if<NestedEffect>(&part);
        if (nested == nullptr || !nested->effect) continue;
        const std::filesystem::path source = detail::fromUtf8(nested->file.path);
        const std::filesystem::path copy = folder / source.filename();
        if (std::error_code ignored; exists(symlink_status(copy, ignored))) {
            std::cout << "Kept " << detail::toUtf8(copy) << ", which it uses\n";
            continue;
        }
        detail::writeFile(copy, Files().read(source).value()).check();
        std::cout << "Wrote " << detail::toUtf8(copy) << ", which it uses\n";
        copyNestedEffects(*nested->effect, folder);
    }
}

/// Whether the effect nests a file of this name, at any depth.
bool nests(const Effect& effect, const std::filesystem::path& name) {
    return std::ranges::any_of(effect.definition().emitters, [&name](const EffectPart& part) {
        const auto* nested = std::get_if<NestedEffect>(&part);
        return nested != nullptr && nested->effect &&
               (detail::fromUtf8(nested->file.path).filename() == name || nests(*nested->effect, name));
    });
}

}  // namespace

bool validate(const std::vector<std::string>& files) {
    bool allGood = true;
    for (const std::string& file : files) {
        Scene scene;
        const std::filesystem::path path = detail::fromUtf8(file);
        const Status status = isSceneFile(file) ? loadScene(scene, path) : Status(loadEffect(path).diagnostics());
        allGood = print(status) && allGood;
    }
    return allGood;
}

bool convert(const std::string& input, const std::string& output) {
    return print(foreign::convert(detail::fromUtf8(input), detail::fromUtf8(output)));
}

std::vector<std::string> libraryNames() {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(tools::dataFolder() / "assets/effects", ignored)) {
        if (detail::isNamedAs(entry.path(), "effect")) names.push_back(detail::toUtf8(entry.path().stem().stem()));
    }
    std::sort(names.begin(), names.end());
    return names;
}

void createEffect(std::string output, const std::string& from) {
    const std::vector<std::string> names = libraryNames();
    const std::vector<std::string_view> known(names.begin(), names.end());
    const std::optional<std::size_t> index = detail::findWord(from, known);
    if (!index) throw WrongCall("the library has no " + detail::quote(from) + "; " + detail::suggest(from, known));
    if (!output.ends_with(".yaml") && !output.ends_with(".yml")) output += ".effect.yaml";
    const std::filesystem::path path = detail::fromUtf8(output);
    if (detail::isNamedAs(path, "emitter") || detail::isNamedAs(path, "scene"))
        throw WrongCall("the library holds effects; end the name with .effect.yaml");
    if (std::error_code ignored; exists(symlink_status(path, ignored)))
        throw Error({{.file = output, .message = "it exists already; choose another name"}});
    const std::filesystem::path source = tools::dataFolder() / "assets/effects" / (names[*index] + ".effect.yaml");
    const Effect effect = loadEffect(source).value();
    if (nests(effect, path.filename()))
        throw Error({{.file = output, .message = "the effect uses another of that name; choose another name"}});
    detail::writeFile(path, Files().read(source).value()).check();
    std::cout << "Wrote " << output << '\n';
    copyNestedEffects(effect, path.parent_path());
}

}  // namespace mote::cli
