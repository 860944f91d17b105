#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>

namespace mote {

/// What a particle has beyond its `Look`, if its style `isDetailed`. `DrawList::detailOf` finds it.
struct LookDetail {
    std::uint32_t style = 0;  ///< The same as the look's `style`.
    float intensity = 1;      ///< Multiplies `RenderDef::intensity`.
    /// What the z of a mesh or a ring is scaled by, in place of its width; or how far a decal reaches to each side.
    float depth = 0;
    float arc = 360;       ///< A ring's arc, in degrees.
    glm::vec4 ring{0};     ///< A ring's inner and outer radius, and their heights.
    glm::vec3 to{0};       ///< A beam's far end, in world space.
    float jitter = 0;      ///< A beam's jitter. Multiply it, and `bow`, by `Look::scale`.
    glm::vec3 amounts{1};  ///< The `amount` of each texture layer.
    float bow = 0;         ///< A beam's bow, towards the +Y of the look's `orientation`.
    glm::vec2 uvTiling{1};
    std::array<glm::vec2, 3> layerOffsets{};  ///< How far each layer has moved to the right and up.
};

}  // namespace mote
