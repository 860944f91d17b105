#pragma once

#include <mote/image.h>

#include "editor.h"
#include "gl_target.h"
#include "widgets/gui.h"

namespace mote::editor {

/// Draws the frame that `gui` has ended into an image. It goes through a target of its own, since the pixels of a
/// hidden window are undefined.
inline Image screenshot(Editor& editor, const Gui& gui, glm::ivec2 size) {
    const gl::Context context;
    const gl::Target target(context, size, GL_RGBA8, false);
    editor.draw(target.framebuffer());
    gui.draw();
    Image image = target.read();
    for (Image::Pixel& pixel : image.pixels()) pixel.a = 255;
    return image;
}

}  // namespace mote::editor
