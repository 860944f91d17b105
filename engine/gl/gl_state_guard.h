#pragma once

#include <array>

#include "gl_objects.h"

namespace mote::gl {

/// Puts the state that drawing and uploading depend on to known values, and at the end of its scope back to the host's.
/// The framebuffer, viewport, scissor, stencil and colour mask stay the host's throughout.
class StateGuard {
public:
    /// Only the first `textureUnits` may be bound to, which are at most 16.
    explicit StateGuard(GLuint textureUnits);
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard();

private:
    struct Unit {
        GLint sampler = 0;
        std::array<GLint, 3> textures{};
    };

    GLuint textureUnits_;
    std::array<GLboolean, 23> switches_{};
    std::array<GLboolean, 8> blends_{};  ///< This and the next are by draw buffer.
    std::array<std::array<GLint, 6>, 8> blendings_{};
    std::array<GLint, 8> unpacking_{};
    std::array<GLint, 3> buffers_{};
    std::array<Unit, 16> units_{};
    std::array<GLint, 2> polygonModes_{};
    GLint program_ = 0;
    GLint vertexArray_ = 0;
    GLint activeTexture_ = 0;
    GLint depthFunction_ = 0;
    GLint frontFace_ = 0;
    GLint provokingVertex_ = 0;
    GLboolean depthMask_ = GL_TRUE;
};

/// Dual-source blending allows one draw buffer. For its scope, the bound framebuffer's others are switched off.
class OneDrawBuffer {
public:
    OneDrawBuffer();
    OneDrawBuffer(const OneDrawBuffer&) = delete;
    OneDrawBuffer& operator=(const OneDrawBuffer&) = delete;
    ~OneDrawBuffer();

private:
    std::array<GLenum, 16> buffers_{};
    GLsizei count_ = 0;  ///< Up to the last one that is on.
};

}  // namespace mote::gl
