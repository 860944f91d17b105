#pragma once

#include <mote/host_macros.h>

#include <cfloat>
#include <climits>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <span>

namespace mote {

/// A point, spot or directional light, in world space and linear colour.
struct Light {
    glm::vec3 position{0};  ///< For a directional light, the direction towards the light.
    /// Colour times intensity. At 1, a white surface is lit to white: anywhere by a directional light, and at one metre
    /// by a point light.
    glm::vec3 color{1};
    float radius = 0;  ///< Radius of the light source. Light falls off as 1 / (distance² + radius²).
    bool isDirectional = false;
    /// A point light with a direction here is a spot light, which shines that way.
    glm::vec3 spotDirection{0};
    float spotAngle = 45;        ///< Degrees across the whole cone.
    float spotSoftness = 0.25F;  ///< The fraction of the cone's angle over which its edge fades.
    bool castsShadows = false;   ///< `View::shadowMap` is this light's. Only one light of a view may have them.
};

/// A shadow map: the depth of the solid things in a world, as a light sees them.
struct ShadowMap {
    /// An OpenGL 2D depth texture, in which 0 is nearest to the light. With 0, there are no shadows.
    unsigned texture = 0;
    glm::mat4 transform{1};  ///< The light's projection matrix times its view matrix, as the texture was drawn.
};

struct Fog {
    glm::vec3 color{0};  ///< In linear light.
    float distance = 0;  ///< The distance at which things have half faded. 0 is no fog.
};

/// A camera, as OpenGL's view and projection matrices, with its lighting and fog. The view matrix may zoom, and a
/// perspective camera may look down its -Z or its +Z.
struct View {
    glm::mat4 view{1};         ///< World space to the camera's.
    glm::mat4 projection{1};   ///< Perspective or orthographic.
    std::uint32_t mask = ~0U;  ///< Culling mask: the view draws objects whose own mask has one of these bits.

    // For `lit` particles.
    glm::vec3 ambient{1};
    std::span<const Light> lights{};

    Fog fog{};

    /// OpenGL 2D textures of the framebuffer's size, with the depth (for `soft`) and the colour (for `distortion`)
    /// drawn so far. With 0, or a texture that is being drawn to, the renderer copies from the framebuffer whenever
    /// such a particle is visible.
    unsigned depthTexture = 0;
    unsigned colorTexture = 0;

    ShadowMap shadowMap{};  ///< For `lit` particles.

    /// The first and the last `render.layer` of the particles to draw, so that the host can draw between layers.
    glm::ivec2 layers{INT_MIN, INT_MAX};

    // For a world in pixels; see docs/2d.md.

    /// How far up the screen a metre of depth goes, so that a ring on the ground is an ellipse. 0 is a pure side view.
    float tilt = 0.4F;
    /// Within a layer, effects that stand lower on the screen are drawn over those that stand higher.
    bool sortsByY = false;
    /// Draws only the effects whose y is at least the first number and less than the second, so that the host can draw
    /// its y-sorted sprites in between.
    glm::vec2 yRange{-FLT_MAX, FLT_MAX};

    [[nodiscard]] bool isOrthographic() const { return projection[2][3] == 0; }
};

/// The camera of a world in pixels that shows `size` of them, with the point `corner` at the top left.
View view2d(glm::vec2 size, glm::vec2 corner = {0, 0});

}  // namespace mote
