#pragma once

#include <glm/mat4x4.hpp>

#include "gl_target_facts.h"

namespace mote::gl {

/// Whether nearer things have greater depths. `glClipControl` doesn't affect that.
inline bool isDepthReversed(const glm::mat4& projection, TargetFacts& target) {
    const glm::vec2 range = target.depthRange();
    return (projection[2][2] * projection[3][3] > projection[2][3] * projection[3][2]) != (range.x > range.y);
}

inline bool hasClipControl() { return GLEW_VERSION_4_5 == GL_TRUE || GLEW_ARB_clip_control == GL_TRUE; }

/// The projection under the host's depth mode and depth range: its z over w is what the depth buffer holds.
inline glm::mat4 depthProjection(glm::mat4 projection, TargetFacts& target) {
    const bool isZeroToOne = hasClipControl() && target.name(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE;
    const glm::vec2 range = target.depthRange();
    for (int column = 0; column < 4; column++) {
        glm::vec4& part = projection[column];
        part.z = (isZeroToOne ? part.z : (part.z + part.w) / 2) * (range.y - range.x) + part.w * range.x;
    }
    return projection;
}

/// A z over w that lies just inside the near plane.
inline float nearestDepthOf(const glm::mat4& projection, TargetFacts& target) {
    constexpr float margin = 1e-6F;
    if (projection[2][2] * projection[3][3] > projection[2][3] * projection[3][2]) return 1 - margin;
    return hasClipControl() && target.name(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE ? 0 : margin - 1;
}

/// As `depthProjection`, and flipped vertically if the host's clip origin is the upper left.
inline glm::mat4 windowProjection(glm::mat4 projection, TargetFacts& target) {
    const bool isUpsideDown = hasClipControl() && target.name(GL_CLIP_ORIGIN) == GL_UPPER_LEFT;
    for (int column = 0; isUpsideDown && column < 4; column++) projection[column].y = -projection[column].y;
    return depthProjection(projection, target);
}

}  // namespace mote::gl
