#include "thumbnails.h"

#include <mote/texture.h>

#include "theme.h"

namespace mote::editor {

void Thumbnails::show(const std::string& path, glm::vec2 size, glm::ivec2 grid, int frame) {
    ImGui::Dummy(toIm(size));
    draw(path, toGlm(ImGui::GetItemRectMin()), size, grid, frame);
}

void Thumbnails::draw(const std::string& path, glm::vec2 corner, glm::vec2 size, glm::ivec2 grid, int frame) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(toIm(corner), toIm(corner + size), theme::well, em(0.27F));
    if (!ImGui::IsRectVisible(toIm(corner), toIm(corner + size))) return;
    if (!textures_.contains(path) && std::exchange(lastRead_, ImGui::GetFrameCount()) != ImGui::GetFrameCount()) {
        std::optional<gl::Texture>& texture = textures_[path];
        if (const Result<Image> image = loadTexture(path)) {
            glBindTexture(GL_TEXTURE_2D, texture.emplace(context_));
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.value().width(), image.value().height(), 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, image.value().data());
            glGenerateMipmap(GL_TEXTURE_2D);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        }
    }
    const auto found = textures_.find(path);
    if (found == textures_.end() || !found->second) return;
    grid = glm::max(grid, 1);
    const glm::vec2 cell(frame % grid.x, frame / grid.x % grid.y);
    list.AddImageRounded(textureId(found->second.value()), toIm(corner), toIm(corner + size),
                         toIm(cell / glm::vec2(grid)), toIm((cell + 1.0F) / glm::vec2(grid)), theme::white, em(0.27F));
}

}  // namespace mote::editor
