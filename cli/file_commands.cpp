#include <mote/effect_file.h>
#include <mote/scene_file.h>

#include <iostream>

#include "files.h"
#include "subject.h"

namespace mote::cli {

bool validate(const std::vector<std::string>& files) {
    bool allGood = true;
    for (const std::string& file : files) {
        Scene scene;
        const std::filesystem::path path = detail::fromUtf8(file);
        const Status status = isSceneFile(file) ? loadScene(scene, path) : Status(loadEffect(path).diagnostics());
        if (!status.diagnostics().empty()) std::cerr << status.message() << '\n';
        allGood = allGood && status.ok();
    }
    return allGood;
}

void convert(const std::string& input, const std::string& output) {
    saveEffect(loadOrThrow(input), detail::fromUtf8(output)).check();
}

}  // namespace mote::cli
