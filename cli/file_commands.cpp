#include <fmt/format.h>
#include <mote/effect_file.h>
#include <mote/scene_file.h>

#include <algorithm>
#include <iostream>
#include <set>

#include "convert.h"
#include "data_folder.h"
#include "file_layout.h"
#include "library_copy.h"
#include "progress.h"
#include "subject.h"

namespace mote::cli {
namespace {

bool print(const Status& status) {
    if (!status.diagnostics().empty()) std::cerr << status.message() << '\n';
    return status.ok();
}

/// Whether the effect nests a file of this name, at any depth.
bool nests(const Effect& effect, const std::filesystem::path& name) {
    return std::ranges::any_of(effect.definition().emitters, [&name](const EffectPart& part) {
        const auto* nested = std::get_if<NestedEffect>(&part);
        return nested != nullptr && nested->effect &&
               (detail::fromUtf8(nested->file.path).filename() == name || nests(*nested->effect, name));
    });
}

/// Other tools' effect files in `folder` and below it, in the order of their paths.
std::set<std::filesystem::path> foreignFilesIn(const std::filesystem::path& folder) {
    std::set<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(
             folder, std::filesystem::directory_options::skip_permission_denied)) {
        const auto isItsEnding = [ending = detail::toUtf8(entry.path().extension())](std::string_view known) {
            return detail::sameWord(ending, known);
        };
        if (std::ranges::any_of(foreign::fileEndings, isItsEnding) && foreign::isForeign(entry.path()))
            files.insert(entry.path());
    }
    return files;
}

bool convertFolder(const std::filesystem::path& input, const std::filesystem::path& output) {
    if (output.extension() == ".yaml") throw WrongCall("a folder is converted into a folder; give its name to -o");
    const std::set<std::filesystem::path> files = foreignFilesIn(input);
    if (files.empty()) throw Error({{.file = detail::toUtf8(input), .message = "it holds no effect of another tool"}});
    std::vector<Status> results;
    std::set<std::filesystem::path> written;
    for (Progress progress(static_cast<int>(files.size()), "files"); const std::filesystem::path& file : files) {
        const std::filesystem::path place = output / file.lexically_relative(input);
        std::filesystem::path target = std::filesystem::path(place).replace_extension(".effect.yaml");
        // Of `a.efkefc` and `a.efkproj`, the second keeps its extension in the output's name.
        if (!written.insert(target).second) target = std::filesystem::path(place) += ".effect.yaml";
        std::error_code ignored;
        create_directories(target.parent_path(), ignored);
        results.push_back(foreign::convert(file, target));
        progress.advance();
    }
    const auto converted = std::ranges::count_if(results, print);
    const auto exact =
        std::ranges::count_if(results, [](const Status& status) { return status.diagnostics().empty(); });
    std::cout << fmt::format("Converted {} of {} files into {}: {} with warnings, and {} refused.\n", converted,
                             files.size(), detail::toUtf8(output), converted - exact, std::ssize(files) - converted);
    return converted == std::ssize(files);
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
    if (std::error_code ignored; is_directory(detail::fromUtf8(input), ignored))
        return convertFolder(detail::fromUtf8(input), detail::fromUtf8(output));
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
    for (const tools::CopiedFile& copy : tools::copyNestedEffects(effect, path.parent_path()))
        std::cout << (copy.wasThere ? "Kept " : "Wrote ") << detail::toUtf8(copy.path) << ", which it uses\n";
}

}  // namespace mote::cli
