#pragma once

#include "gl_target_facts.h"

/// Temporary changes to the host's drawing state. They are undone even for a host that restores the rest itself.
namespace mote::gl {

/// For its scope, switches off the scissor test of the first viewport, if the host has it on.
class NoScissor {
public:
    explicit NoScissor(TargetFacts& target);
    NoScissor(const NoScissor&) = delete;
    NoScissor& operator=(const NoScissor&) = delete;
    ~NoScissor();

private:
    bool wasOn_;
};

/// For its scope, drawing may go to other framebuffers than the host's, without the host's scissor and colour mask.
class Detour {
public:
    explicit Detour(TargetFacts& target);
    Detour(const Detour&) = delete;
    Detour& operator=(const Detour&) = delete;
    ~Detour();

    /// Binds `framebuffer` for drawing, with a viewport of `size`.
    static void drawTo(GLuint framebuffer, glm::ivec2 size);

private:
    GLuint framebuffer_;
    glm::ivec4 viewport_;
    glm::bvec4 colorMask_;
    NoScissor noScissor_;
};

/// Sets the colour mask of the first draw buffer only.
inline void setColorMask(glm::bvec4 mask) {
    const glm::vec<4, GLboolean> flags(mask);
    glColorMaski(0, flags.r, flags.g, flags.b, flags.a);
}

/// Gives the texture new storage, binds it to the active unit, and attaches it to the draw framebuffer.
void attachNew(GLuint texture, GLenum format, glm::ivec2 size);

}  // namespace mote::gl
