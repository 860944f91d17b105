#include <mote/effect_file.h>

#include <iostream>

#include "files.h"
#include "playback.h"

namespace mote::cli {

bool validate(const std::vector<std::string>& files) {
    bool allGood = true;
    for (const std::string& file : files) {
        const Result<Effect> effect = loadEffect(detail::fromUtf8(file));
        if (!effect.diagnostics().empty()) std::cerr << effect.message() << '\n';
        allGood = allGood && effect.ok();
    }
    return allGood;
}

void convert(const std::string& input, const std::string& output) {
    saveEffect(loadOrThrow(input), detail::fromUtf8(output)).check();
}

}  // namespace mote::cli
