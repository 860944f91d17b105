#pragma once

#include <mote/emitter_def.h>

#include <algorithm>
#include <glm/common.hpp>

#include "aabb.h"

namespace mote::detail {

/// Widens `box` to hold the box from `min` to `max`.
inline void include(std::optional<Box>& box, glm::vec3 min, glm::vec3 max) {
    box = box ? Box{glm::min(box->min, min), glm::max(box->max, max)} : Box{min, max};
}

/// Accumulates a `Bounds` in an inner loop. Its members are plain floats, which compilers keep in registers.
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
