#pragma once

#include <bit>

#include "frustum.h"

namespace mote::detail {

/// A camera, as culling and sorting need it.
struct ViewCamera {
    View view;
    Frustum frustum{view};

    /// The overlay's camera, which culls nothing, since the viewport's size isn't known yet.
    static ViewCamera ofOverlay();

    /// Sees at least this many pixels more to each side, in any viewport of 64 or more.
    [[nodiscard]] ViewCamera widenedBy(float pixels) const;

    /// The sort depth: the distance from the eye, or for an orthographic camera along its axis.
    [[nodiscard]] float distanceTo(glm::vec3 place) const {
        return view.isOrthographic() ? glm::dot(place - frustum.eye, frustum.forward) + 0.0F
                                     : glm::distance(place, frustum.eye);
    }
    [[nodiscard]] glm::vec3 towardsEye(glm::vec3 place) const {
        return view.isOrthographic() ? -frustum.forward : frustum.eye - place;
    }
};

/// A whole number that rises as `number` falls. The packing kernel has a twin of it.
inline std::uint32_t fallingKey(float number) {
    const auto bits = std::bit_cast<std::uint32_t>(number + 0.0F);
    return number < 0 ? bits : bits ^ 0x7fffffffU;
}

}  // namespace mote::detail
