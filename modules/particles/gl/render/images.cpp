#include "images.h"

#include <mote/texture.h>

#include "builtin_textures.h"
#include "disk.h"
#include "warn.h"

namespace mote::detail {

std::shared_ptr<const Image> Images::find(const Asset<Image>& texture) {
    if (texture.path.empty() || texture.data) {
        if (texture.data && texture.data->width() > 0 && texture.data->height() > 0) return texture.data;
        // A texture with a path had its warning when it was read.
        if (texture.path.empty()) warnOfWhite(texture, "a texture has no pixels");
        return nullptr;
    }
    const auto [file, isNew] = files_.try_emplace(texture.path);
    if (!isNew) return file->second;
    if (Result<Image> image = loadTexture(texture)) {
        file->second = std::make_shared<Image>(std::move(image).value());
    } else {
        warnOfWhite(texture, image.diagnostics().front().message);
    }
    return file->second;
}

std::shared_ptr<const Image> Images::findFineAlpha(const Asset<Image>& texture) {
    const auto name = builtinName(texture.path);
    if (!name || texture.data) return nullptr;
    const auto [known, isNew] = fineAlphas_.try_emplace(texture.path);
    if (std::optional<Image> image = isNew ? builtinFineAlpha(*name) : std::nullopt)
        known->second = std::make_shared<Image>(std::move(*image));
    return known->second;
}

void Images::warnOfWhite(const Asset<Image>& texture, const std::string& problem) const {
    warn(onWarning_, {.file = texture.path, .message = problem + "; it is drawn white"});
}

}  // namespace mote::detail
