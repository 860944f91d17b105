#pragma once

#include <mote/image.h>

#include <functional>

#include "gl_objects.h"
#include "gui.h"

namespace mote::editor {

/// Image files and built-in textures, for showing in panels.
class Thumbnails {
public:
    using Maker = std::function<std::optional<Image>()>;

    /// Draws one cell of the picture's `grid`. Reading is spread over frames.
    void draw(const std::string& path, glm::vec2 corner, glm::vec2 size, glm::ivec2 grid = {1, 1}, int frame = 0);
    /// Draws the middle of the picture that `make` gives the first time for this `key`. False while there is none.
    bool drawMade(const std::string& key, const Maker& make, glm::vec2 corner, glm::vec2 size);
    void forget() { pictures_.clear(); }
    /// True if more frames are needed for all that was asked for.
    [[nodiscard]] bool isLoading() const { return lastRead_ >= ImGui::GetFrameCount() - 1; }

private:
    struct Picture {
        std::optional<gl::Texture> texture;
        glm::vec2 size{1};
    };

    /// Draws the background. Null while there is no picture.
    const Picture* prepare(const std::string& key, const Maker& make, glm::vec2 corner, glm::vec2 size);

    gl::Context context_;
    std::map<std::string, Picture> pictures_;
    int lastRead_ = -2;
};

}  // namespace mote::editor
