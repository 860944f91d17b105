#pragma once

#include <bit>

#include "box.h"
#include "frustum.h"

namespace mote::detail {

/// How much of a box is in view.
enum class Sight : std::uint8_t { None, Part, All };

/// A camera, as culling and sorting need it.
struct ViewCamera {
    View view;
    Frustum frustum{view};

    /// The overlay's camera, which culls nothing, since the viewport's size isn't known yet.
    static ViewCamera ofOverlay();

    /// A camera that sees at least `pixels` more to each side, in any viewport of 64 pixels or more.
    [[nodiscard]] ViewCamera widenedBy(float pixels) const;

    [[nodiscard]] bool sees(float x, float y, float z) const { return lowestPlaneAt(x, y, z).first >= 0; }

    /// How far inside the frustum a point is, negative if outside, and the index of the plane that this is measured to.
    [[nodiscard]] std::pair<float, std::size_t> lowestPlaneAt(float x, float y, float z) const {
        std::pair<float, std::size_t> lowest{forever, 0};
        for (std::size_t side = 0; side < frustum.planes.size(); side++) {
            const glm::vec4& plane = frustum.planes[side];
            const float height = plane.x * x + plane.y * y + plane.z * z + plane.w;
            lowest.second = height < lowest.first ? side : lowest.second;
            lowest.first = std::min(lowest.first, height);
        }
        return lowest;
    }

    /// Conservative: may say `Part` for a box that is just outside a corner, and does for a box with NaNs.
    [[nodiscard]] Sight sightOf(const Bounds& bounds) const {
        const glm::vec3 middle = (bounds.min + bounds.max) * 0.5F;
        const glm::vec3 half = (bounds.max - bounds.min) * 0.5001F;
        bool isInside = true;
        for (const glm::vec4& plane : frustum.planes) {
            const float height = glm::dot(glm::vec3(plane), middle) + plane.w;
            const float reach = glm::dot(glm::abs(glm::vec3(plane)), half);
            if (height < -reach) return Sight::None;
            isInside = isInside && height > reach;
        }
        return isInside ? Sight::All : Sight::Part;
    }

    /// The sort depth: the distance from the eye, or for an orthographic camera along its axis.
    [[nodiscard]] float distanceTo(glm::vec3 place) const {
        return view.isOrthographic() ? glm::dot(place - frustum.eye, frustum.forward) + 0.0F
                                     : glm::distance(place, frustum.eye);
    }
    [[nodiscard]] glm::vec3 towardsEye(glm::vec3 place) const {
        return view.isOrthographic() ? -frustum.forward : frustum.eye - place;
    }
};

/// An integer sort key that rises as `number` falls. pack.cpp has the SIMD version, and gpu_math.glsl the twin.
inline std::uint32_t fallingKey(float number) {
    const auto bits = std::bit_cast<std::uint32_t>(number + 0.0F);
    return number < 0 ? bits : bits ^ 0x7fffffffU;
}

}  // namespace mote::detail
