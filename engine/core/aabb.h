#pragma once

#include <mote/value.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <span>

namespace mote::detail {

/// An axis-aligned bounding box. It starts empty, and ignores coordinates that are NaN.
struct Bounds {
    glm::vec3 min{forever};
    glm::vec3 max{-forever};

    [[nodiscard]] bool isEmpty() const { return !(min.x <= max.x && min.y <= max.y && min.z <= max.z); }

    void add(const Bounds& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y), std::min(min.z, other.min.z)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y), std::max(max.z, other.max.z)};
    }
    void add(glm::vec3 point) { add({point, point}); }

    [[nodiscard]] Bounds grownBy(float margin) const { return {min - margin, max + margin}; }

    /// A box that holds this one after the transform. The result is meaningless if this box is empty.
    [[nodiscard]] Bounds under(const glm::mat4& transform) const {
        const glm::vec3 middle = transform * glm::vec4((min + max) / 2.0F, 1);
        const glm::vec3 half = (max - min) / 2.0F;
        const glm::vec3 reach =
            glm::abs(transform[0]) * half.x + glm::abs(transform[1]) * half.y + glm::abs(transform[2]) * half.z;
        return {middle - reach, middle + reach};
    }
    [[nodiscard]] bool overlaps(const Bounds& other) const {
        return min.x <= other.max.x && max.x >= other.min.x && min.y <= other.max.y && max.y >= other.min.y &&
               min.z <= other.max.z && max.z >= other.min.z;
    }
};

inline Bounds boundsOf(std::span<const glm::vec3> points) {
    Bounds bounds;
    for (const glm::vec3 point : points) bounds.add(point);
    return bounds;
}

}  // namespace mote::detail
