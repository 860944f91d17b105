#pragma once

#include "block_context.h"

namespace mote::detail {

/// A collider in the simulation's space, at the end of the tick.
struct Solid {
    Collider::Type type = Collider::Type::Plane;
    glm::vec3 center{0};
    glm::mat3 axes{1};  ///< Of length 1. The second is a plane's normal and a capsule's axis.
    glm::vec3 half{0};  ///< A box's half extents. A capsule's ends lie `half.y` from its centre.
    float radius = 0;
    bool moves = false;
    Pose velocity{glm::mat3(0)};  ///< Gives the velocity of the solid's own material at a point.
    const TriangleTree* triangles =
        nullptr;  ///< Of a mesh. Its `axes` keep their scale, and its `center` is its origin.
};

}  // namespace mote::detail
