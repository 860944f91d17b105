#include "thumbnails.h"

#include <mote/texture.h>

#include "theme.h"

namespace mote::editor {

const Thumbnails::Picture* Thumbnails::prepare(const std::string& key, const Maker& make, glm::vec2 corner,
                                               glm::vec2 size) {
    ImGui::GetWindowDrawList()->AddRectFilled(toIm(corner), toIm(corner + size), theme::well, em(0.27F));
    if (!ImGui::IsRectVisible(toIm(corner), toIm(corner + size))) return nullptr;
    if (!pictures_.contains(key) && std::exchange(lastRead_, ImGui::GetFrameCount()) != ImGui::GetFrameCount()) {
        Picture& picture = pictures_[key];
        if (const std::optional<Image> image = make()) {
            picture.size = glm::vec2(image->width(), image->height());
            glBindTexture(GL_TEXTURE_2D, picture.texture.emplace(context_));
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width(), image->height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                         image->data());
            glGenerateMipmap(GL_TEXTURE_2D);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        }
    }
    const auto found = pictures_.find(key);
    return found != pictures_.end() && found->second.texture ? &found->second : nullptr;
}

void Thumbnails::draw(const std::string& path, glm::vec2 corner, glm::vec2 size, glm::ivec2 grid, int frame) {
    const auto load = [&path] {
        Result<Image> image = loadTexture(path);
        return image ? std::optional(std::move(image).value()) : std::nullopt;
    };
    const Picture* picture = prepare(path, load, corner, size);
    if (picture == nullptr) return;
    grid = glm::max(grid, 1);
    const glm::vec2 cell(frame % grid.x, frame / grid.x % grid.y);
    // The cell keeps its shape, in the middle of the room.
    const glm::vec2 own = picture->size / glm::vec2(grid);
    const glm::vec2 margin = (size - own * std::min(size.x / own.x, size.y / own.y)) / 2.0F;
    ImGui::GetWindowDrawList()->AddImageRounded(textureId(picture->texture.value()), toIm(corner + margin),
                                                toIm(corner + size - margin), toIm(cell / glm::vec2(grid)),
                                                toIm((cell + 1.0F) / glm::vec2(grid)), theme::white, em(0.27F));
}

bool Thumbnails::drawMade(const std::string& key, const Maker& make, glm::vec2 corner, glm::vec2 size) {
    const Picture* picture = prepare(key, make, corner, size);
    if (picture == nullptr) return false;
    const glm::vec2 fits = size / picture->size;
    const glm::vec2 half = fits / std::max(fits.x, fits.y) / 2.0F;
    ImGui::GetWindowDrawList()->AddImageRounded(textureId(picture->texture.value()), toIm(corner), toIm(corner + size),
                                                toIm(0.5F - half), toIm(0.5F + half), theme::white, em(0.27F));
    return true;
}

}  // namespace mote::editor
