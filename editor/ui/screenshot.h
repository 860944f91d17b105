#pragma once

#include <mote/image.h>

#include <glm/vec2.hpp>

#include "gl_objects.h"

namespace mote::editor {

/// Reads back what has been drawn into the window. Call before the frame is presented.
inline Image screenshot(glm::ivec2 size) {
    Image image(size.x, size.y);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    for (int y = 0; y < size.y; y++)
        glReadPixels(0, size.y - 1 - y, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.at(0, y));
    for (Image::Pixel& pixel : image.pixels()) pixel.a = 255;
    return image;
}

}  // namespace mote::editor
