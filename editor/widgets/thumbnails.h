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

    /// Draws one cell of the picture's `grid`. At most one picture is loaded in each frame.
    void draw(const std::string& path, glm::vec2 corner, glm::vec2 size, glm::ivec2 grid = {1, 1}, int frame = 0);
    /// Draws a picture, cropped to fill `size`. `make` is called once for each `key`. False while there is no picture.
    bool drawMade(const std::string& key, const Maker& make, glm::vec2 corner, glm::vec2 size);
    void forget() { pictures_.clear(); }
    /// True while requested pictures may still be waiting to load.
    [[nodiscard]] bool isLoading() const { return lastRead_ >= ImGui::GetFrameCount() - 1; }

private:
    struct Picture {
        std::optional<gl::Texture> texture;
        glm::vec2 size{1};
    };

    /// Draws the background, and loads the picture if this frame hasn't loaded one yet. Null while there is no picture.
    const Picture* prepare(const std::string& key, const Maker& make, glm::vec2 corner, glm::vec2 size);

    gl::Context context_;
    std::map<std::string, Picture> pictures_;
    int lastRead_ = -2;
};

}  // namespace mote::editor
