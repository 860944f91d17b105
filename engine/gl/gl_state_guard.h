#pragma once

#include <array>

#include "gl_objects.h"

namespace mote::gl {

/// Puts the state that drawing and uploading depend on to known values, and at the end of its scope back to the host's.
/// The framebuffer, viewport, scissor, stencil and colour mask stay the host's throughout.
class StateGuard {
public:
    /// Only these may be bound to.
    static constexpr GLuint textureUnits = 2;

    StateGuard();
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard();

private:
    struct Unit {
        GLint sampler = 0;
        std::array<GLint, 3> textures{};
    };

    std::array<GLboolean, 15> switches_{};
    std::array<GLint, 8> unpacking_{};
    std::array<GLint, 3> buffers_{};
    std::array<Unit, textureUnits> units_{};
    std::array<GLint, 6> blending_{};
    std::array<GLint, 2> polygonModes_{};
    GLint program_ = 0;
    GLint vertexArray_ = 0;
    GLint activeTexture_ = 0;
    GLint depthFunction_ = 0;
    GLboolean depthMask_ = GL_TRUE;
};

}  // namespace mote::gl
