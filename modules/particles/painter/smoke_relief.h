#pragma once

#include <glm/glm.hpp>
#include <span>
#include <vector>

#include "smoke_lobes.h"

namespace mote::detail::textures {

/// Lobes as seen from the front and lit from the top, at the resolution of a frame.
class SmokeRelief {
public:
    struct Sample {
        float light;      ///< About 0 to 1.
        float thickness;  ///< The total of all lobes along the line of sight.
        float bulge;      ///< Height above the surroundings: positive on a lobe's crown, negative in a crease.
    };

    explicit SmokeRelief(std::span<const Lobe> lobes);

    [[nodiscard]] Sample at(glm::vec2 point) const;

private:
    /// Light, thickness and bulge, in rows from the bottom.
    std::vector<glm::vec3> texels_;
};

}  // namespace mote::detail::textures
