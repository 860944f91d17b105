#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace mote::detail::textures {

/// A ball of smoke in a frame's coordinates, with +Z towards the viewer.
struct Lobe {
    glm::vec3 centre;
    float radius;
    float presence;  ///< Rises from 0 to 1 and falls back over the lobe's life.
    float facingUp;  ///< -1 on the underside of the larger lobes that carry it, 1 on their top.
};

/// The lobes of a puff: large ones with smaller ones rolling over them. The motion has a period of 1 in `time`.
std::vector<Lobe> smokeLobes(float time);

}  // namespace mote::detail::textures
