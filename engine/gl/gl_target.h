#pragma once

#include <mote/image.h>

#include <glm/vec2.hpp>

#include "gl_objects.h"

namespace mote::gl {

/// A framebuffer with one colour buffer. The constructor leaves it bound.
class Target {
public:
    /// With more than one sample the target has no texture, and can only be drawn into and copied from. Throws `Error`
    /// if the driver can't create it.
    Target(const Context& context, glm::ivec2 size, GLenum format, bool hasDepth, int samples = 1);

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] GLuint texture() const { return texture_; }
    [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }

    /// Binds the framebuffer, and sets the viewport to all of it.
    void bind() const;
    /// Blits the colour buffer at the same size, resolving its samples.
    void copyTo(GLuint framebuffer, glm::ivec2 corner = {0, 0}) const;
    [[nodiscard]] Image read() const;

private:
    glm::ivec2 size_;
    Texture texture_;
    Renderbuffer samples_;
    Renderbuffer depth_;
    Framebuffer framebuffer_;
};

}  // namespace mote::gl
