#include "library_copy.h"

#include <mote/effect_file.h>

#include "disk.h"

namespace mote::tools {

std::vector<CopiedFile> copyFromLibrary(const std::filesystem::path& file, const std::filesystem::path& folder) {
    const std::filesystem::path copy = folder / file.filename();
    if (std::error_code ignored; exists(symlink_status(copy, ignored))) return {{copy, true}};
    const Effect effect = loadEffect(file).value();
    detail::writeFile(copy, Files().read(file).value()).check();
    std::vector<CopiedFile> copied = copyNestedEffects(effect, folder);
    copied.insert(copied.begin(), {copy, false});
    return copied;
}

std::vector<CopiedFile> copyNestedEffects(const Effect& effect, const std::filesystem::path& folder) {
    std::vector<CopiedFile> copied;
    for (const EffectPart& part : effect.definition().emitters) {
        const auto* nested = std::get_if<NestedEffect>(&part);
        if (nested == nullptr || !nested->effect) continue;
        const std::vector<CopiedFile> more = copyFromLibrary(detail::fromUtf8(nested->file.path), folder);
        copied.insert(copied.end(), more.begin(), more.end());
    }
    return copied;
}

}  // namespace mote::tools
