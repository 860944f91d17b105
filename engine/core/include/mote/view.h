#pragma once

#include <glm/mat4x4.hpp>

namespace mote {

/// A camera, as OpenGL's two usual matrices: it looks down its -Z axis.
struct View {
    glm::mat4 view{1};        ///< World space to the camera's. Rotation and translation only.
    glm::mat4 projection{1};  ///< Perspective or orthographic.

    [[nodiscard]] bool isOrthographic() const { return projection[2][3] == 0; }
};

}  // namespace mote
