#pragma once

#include <mote/emitter_def.h>

#include <glm/common.hpp>

namespace mote::detail {

/// Widens `box` to hold the one from `min` to `max`.
inline void include(std::optional<Box>& box, glm::vec3 min, glm::vec3 max) {
    box = box ? Box{glm::min(box->min, min), glm::max(box->max, max)} : Box{min, max};
}

/// An axis-aligned bounding box for inner loops. It starts empty, and passes over coordinates that are no numbers.
struct Bounds {
    glm::vec3 min{forever};
    glm::vec3 max{-forever};

    [[nodiscard]] bool isEmpty() const { return !(min.x <= max.x && min.y <= max.y && min.z <= max.z); }

    void add(const Bounds& other) {
        for (int axis = 0; axis < 3; axis++) {
            min[axis] = other.min[axis] < min[axis] ? other.min[axis] : min[axis];
            max[axis] = other.max[axis] > max[axis] ? other.max[axis] : max[axis];
        }
    }
    void add(glm::vec3 point) { add({point, point}); }

    [[nodiscard]] Bounds grownBy(float margin) const { return {min - margin, max + margin}; }

    [[nodiscard]] bool overlaps(const Bounds& other) const {
        return min.x <= other.max.x && max.x >= other.min.x && min.y <= other.max.y && max.y >= other.min.y &&
               min.z <= other.max.z && max.z >= other.min.z;
    }
};

}  // namespace mote::detail
