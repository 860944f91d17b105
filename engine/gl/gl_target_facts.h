#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "gl_objects.h"

namespace mote::gl {

/// A cache of what OpenGL says about the draw framebuffer and the host's drawing state. Each value is queried when it
/// is first needed, so that framebuffer must be bound then.
class TargetFacts {
public:
    void forget() { facts_.clear(); }

    GLuint name(GLenum question) { return static_cast<GLuint>(integers(question).x); }
    glm::ivec4 integers(GLenum question);
    bool isEnabled(GLenum capability);
    /// A parameter of an attachment. `place` is an attachment point, or one of a window's buffers.
    GLint attached(GLenum place, GLenum question);
    glm::vec2 depthRange();

    GLuint framebuffer() { return name(GL_DRAW_FRAMEBUFFER_BINDING); }
    glm::ivec4 viewport() { return integers(GL_VIEWPORT); }
    glm::bvec4 colorMask() { return integers(GL_COLOR_WRITEMASK); }
    bool isMultisampled() { return name(GL_SAMPLE_BUFFERS) > 0; }

private:
    struct Fact {
        GLenum question = GL_NONE;
        GLenum place = GL_NONE;
        glm::ivec4 answer{0};
    };

    template <class Ask>
    glm::ivec4 find(GLenum question, GLenum place, Ask ask);

    std::vector<Fact> facts_;
};

}  // namespace mote::gl
