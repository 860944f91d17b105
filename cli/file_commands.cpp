#include <mote/effect_file.h>
#include <mote/scene_file.h>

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
    detail::writeFile(path, Files().read(source).value()).check();
    std::cout << "Wrote " << output << '\n';
}

}  // namespace mote::cli
