#pragma once

#include <mote/emitter_def.h>

#include <algorithm>
#include <glm/common.hpp>

namespace mote::detail {

/// Widens `box` to hold the one from `min` to `max`.
inline void include(std::optional<Box>& box, glm::vec3 min, glm::vec3 max) {
    box = box ? Box{glm::min(box->min, min), glm::max(box->max, max)} : Box{min, max};
}

/// An axis-aligned bounding box. It starts empty, and passes over coordinates that are no numbers.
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

    [[nodiscard]] bool overlaps(const Bounds& other) const {
        return min.x <= other.max.x && max.x >= other.min.x && min.y <= other.max.y && max.y >= other.min.y &&
               min.z <= other.max.z && max.z >= other.min.z;
    }
};

/// Finds a `Bounds` in an inner loop. Compilers keep its plain members in registers.
struct BoundsFinder {
    float minX = forever;
    float minY = forever;
    float minZ = forever;
    float maxX = -forever;
    float maxY = -forever;
    float maxZ = -forever;

    void add(float x, float y, float z) {
        minX = x < minX ? x : minX;
        minY = y < minY ? y : minY;
        minZ = z < minZ ? z : minZ;
        maxX = x > maxX ? x : maxX;
        maxY = y > maxY ? y : maxY;
        maxZ = z > maxZ ? z : maxZ;
    }

    [[nodiscard]] Bounds found() const { return {{minX, minY, minZ}, {maxX, maxY, maxZ}}; }
};

}  // namespace mote::detail
