#pragma once

#include "gl_objects.h"
#include "gui.h"

namespace mote::editor {

/// Image files and built-in textures, for showing in panels.
class Thumbnails {
public:
    /// Makes a widget of `size` with one cell of the picture's `grid` in it. Reading is spread over frames.
    void show(const std::string& path, glm::vec2 size, glm::ivec2 grid = {1, 1}, int frame = 0);
    /// As `show`, but draws over the last widget.
    void draw(const std::string& path, glm::vec2 corner, glm::vec2 size, glm::ivec2 grid = {1, 1}, int frame = 0);
    void forget() { textures_.clear(); }

private:
    gl::Context context_;
    std::map<std::string, std::optional<gl::Texture>> textures_;
    int lastRead_ = -1;
};

}  // namespace mote::editor
