#pragma once

#include <mote/view.h>

#include <algorithm>
#include <array>
#include <glm/glm.hpp>

namespace mote::detail {

inline std::array<glm::vec3, 8> cornersOf(glm::vec3 min, glm::vec3 max) {
    std::array<glm::vec3, 8> corners{};
    for (unsigned i = 0; i < corners.size(); i++)
        corners[i] = glm::mix(min, max, glm::bvec3((i & 1U) != 0, (i & 2U) != 0, (i & 4U) != 0));
    return corners;
}

/// A view frustum, as planes whose unit normals point inward.
struct Frustum {
    std::array<glm::vec4, 6> planes{};
    glm::vec3 eye{0};
    glm::vec3 forward{0, 0, -1};

    explicit Frustum(const View& view) {
        const glm::mat4 rows = glm::transpose(view.projection * view.view);
        for (std::size_t i = 0; i < planes.size(); i++) {
            const glm::vec4 plane = rows[3] + rows[static_cast<int>(i / 2)] * (i % 2 == 0 ? 1.0F : -1.0F);
            const float length = glm::length(glm::vec3(plane));
            planes[i] = length > 0 ? plane / length : glm::vec4(0, 0, 0, 1);  // An infinite far plane has no normal.
        }
        const glm::mat4 camera = glm::inverse(view.view);
        eye = camera[3];
        forward = -glm::vec3(camera[2]);
    }

    [[nodiscard]] bool touches(glm::vec3 center, float radius) const {
        return std::all_of(planes.begin(), planes.end(), [&](const glm::vec4& plane) {
            return plane.x * center.x + plane.y * center.y + plane.z * center.z + plane.w >= -radius;
        });
    }

    /// Conservative: a box just outside a corner of the frustum may count as touching.
    [[nodiscard]] bool touches(glm::vec3 min, glm::vec3 max) const {
        bool inside = true;
        for (const glm::vec4& plane : planes) {
            const glm::vec3 normal(plane);
            inside =
                inside && glm::dot(normal, glm::mix(min, max, glm::greaterThan(normal, glm::vec3(0)))) + plane.w >= 0;
        }
        return inside;
    }
};

}  // namespace mote::detail
