#include "gl_target.h"

#include <fmt/format.h>

#include <algorithm>

namespace mote::gl {

Target::Target(const Context& context, glm::ivec2 size, GLenum format, bool hasDepth, int samples)
    : size_(size), texture_(context), samples_(context), depth_(context), framebuffer_(context) {
    const GLint largest = std::min(integerOf(GL_MAX_TEXTURE_SIZE), integerOf(GL_MAX_RENDERBUFFER_SIZE));
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > largest) {
        throw Error({{.message = fmt::format("can't draw a picture of {}x{}; this OpenGL takes 1 to {} each way",
                                             size.x, size.y, largest)}});
    }
    const auto attach = [size, count = samples > 1 ? std::min(samples, integerOf(GL_MAX_SAMPLES)) : 0](
                            GLuint buffer, GLenum kind, GLenum place) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, count, kind, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
    };
    bind();
    if (hasDepth) attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    if (samples > 1) {
        attach(samples_, format, GL_COLOR_ATTACHMENT0);
    } else {
        glBindTexture(GL_TEXTURE_2D, texture_);
        glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(
            {{.message = fmt::format("OpenGL can't make a target of {}x{}; try a smaller one", size.x, size.y)}});
    }
}

void Target::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size_.x, size_.y);
}

void Target::copyTo(GLuint framebuffer, glm::ivec2 corner) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, size_.x, size_.y, corner.x, corner.y, corner.x + size_.x, corner.y + size_.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Image Target::read() const {
    Image image(size_.x, size_.y);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.data());
    for (int y = 0; y < size_.y / 2; y++)
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size_.x, &image.at(0, size_.y - 1 - y));
    return image;
}

}  // namespace mote::gl
