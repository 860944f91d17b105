#pragma once

#include <glm/mat4x4.hpp>

#include "gl_objects.h"

namespace mote::gl {

/// A projection as it ends up in the framebuffer, under the host's clip control and depth range.
struct WindowProjection {
    explicit WindowProjection(const glm::mat4& projection) : matrix(projection) {
        const bool hasControl = GLEW_VERSION_4_5 == GL_TRUE || GLEW_ARB_clip_control == GL_TRUE;
        const bool isZeroToOne = hasControl && nameOf(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE;
        const bool isUpsideDown = hasControl && nameOf(GL_CLIP_ORIGIN) == GL_UPPER_LEFT;
        glm::vec2 range(0, 1);
        glGetFloatv(GL_DEPTH_RANGE, &range.x);
        for (int column = 0; column < 4; column++) {
            glm::vec4& part = matrix[column];
            part.z = (isZeroToOne ? part.z : (part.z + part.w) / 2) * (range.y - range.x) + part.w * range.x;
            if (isUpsideDown) part.y = -part.y;
        }
    }

    glm::mat4 matrix;  ///< Its z over w is what the depth buffer holds.

    /// Nearer things have greater depths.
    [[nodiscard]] bool isReversed() const { return matrix[2][2] * matrix[3][3] > matrix[2][3] * matrix[3][2]; }
};

}  // namespace mote::gl
