#include "gl_detour.h"

namespace mote::gl {
namespace {

// With viewport arrays, the plain calls would change every viewport, so these two change only the first.

void setScissorTest(bool isOn) {
    if (GLEW_ARB_viewport_array != GL_FALSE) return (isOn ? glEnablei : glDisablei)(GL_SCISSOR_TEST, 0);
    (isOn ? glEnable : glDisable)(GL_SCISSOR_TEST);
}

void setViewport(glm::ivec4 viewport) {
    const glm::vec4 reals(viewport);
    if (GLEW_ARB_viewport_array != GL_FALSE) return glViewportIndexedfv(0, &reals.x);
    glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
}

}  // namespace

NoScissor::NoScissor(TargetFacts& target) : wasOn_(target.isEnabled(GL_SCISSOR_TEST)) {
    if (wasOn_) setScissorTest(false);
}

NoScissor::~NoScissor() {
    if (wasOn_) setScissorTest(true);
}

Detour::Detour(TargetFacts& target)
    : framebuffer_(target.framebuffer()),
      viewport_(target.viewport()),
      colorMask_(target.colorMask()),
      noScissor_(target) {
    setColorMask(glm::bvec4(true));
}

Detour::~Detour() {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    setViewport(viewport_);
    setColorMask(colorMask_);
}

void Detour::drawTo(GLuint framebuffer, glm::ivec2 size) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    setViewport({0, 0, size});
}

void attachNew(GLuint texture, GLenum format, glm::ivec2 size) {
    const bool isDepth = format == GL_DEPTH_COMPONENT32F;
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0,
                 isDepth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, isDepth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           texture, 0);
}

}  // namespace mote::gl
