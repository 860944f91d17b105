#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "gl_state_guard.h"

namespace mote::gl {

/// A texture with a copy of the depth or the colour of whatever framebuffer is being drawn to, pixel for pixel.
class Grab {
public:
    enum class Of { Depth, Color };

    Grab(const Context& context, Of what) : what_(what), texture_(context), framebuffer_(context) {}

    /// Copies the viewport, and binds the texture to the active unit. False if the framebuffer has no such buffer.
    bool take(TargetFacts& target);
    /// True if `texture` is being drawn to, and so can't be sampled while drawing.
    [[nodiscard]] bool isDrawnTo(GLuint texture, TargetFacts& target) const;
    static bool hasDepth(TargetFacts& target);
    /// Whether the copy has an sRGB format.
    [[nodiscard]] bool isSrgb() const { return format_ == GL_SRGB8_ALPHA8; }
    [[nodiscard]] GLuint texture() const { return texture_; }
    /// Binds the last copy to the active texture unit.
    void bind() const { glBindTexture(GL_TEXTURE_2D, texture_); }

    struct Format {
        GLenum internal = GL_NONE;
        GLenum layout = GL_RGBA;
        GLenum type = GL_UNSIGNED_BYTE;
    };

private:
    Of what_;
    Texture texture_;
    Framebuffer framebuffer_;
    GLenum format_ = GL_NONE;
    glm::ivec2 size_{0};
};

}  // namespace mote::gl
