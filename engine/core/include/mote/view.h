#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <span>

namespace mote {

/// In world space and linear light.
struct Light {
    glm::vec3 position{0};  ///< For a directional one, the way towards it.
    /// 1 lights white to white: anywhere if it is directional, and otherwise at one metre.
    glm::vec3 color{1};
    float radius = 0;  ///< Of what glows. Light falls off as 1 / (distance² + radius²).
    bool isDirectional = false;
};

struct Fog {
    glm::vec3 color{0};  ///< In linear light.
    float distance = 0;  ///< What is this far away has half faded. 0 is no fog.
};

/// A camera, as OpenGL's two usual matrices, and what it sees things in. It looks down its -Z axis.
struct View {
    glm::mat4 view{1};         ///< World space to the camera's. Rotation and translation only.
    glm::mat4 projection{1};   ///< Perspective or orthographic.
    std::uint32_t mask = ~0U;  ///< It sees what has one of these bits in its own mask.

    // For `lit` particles.
    glm::vec3 ambient{1};
    std::span<const Light> lights{};

    Fog fog{};

    /// OpenGL 2D textures of the framebuffer's size, with what has been drawn so far: for `soft` and for `distortion`.
    /// With 0, or one that is being drawn to, the renderer copies the framebuffer's own whenever such a particle is in
    /// sight.
    unsigned depthTexture = 0;
    unsigned colorTexture = 0;

    [[nodiscard]] bool isOrthographic() const { return projection[2][3] == 0; }
};

}  // namespace mote
