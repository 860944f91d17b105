#pragma once

#include "block_context.h"

namespace mote::detail {

/// A collider in the simulation's space, at the end of the tick.
struct Solid {
    Collider::Type type = Collider::Type::Plane;
    glm::vec3 center{0};
    glm::mat3 axes{1};  ///< Unit vectors. The second is a plane's normal, or a capsule's axis.
    glm::vec3 half{0};  ///< A box's half extents. A capsule's ends lie `half.y` from its centre.
    float radius = 0;
    bool moves = false;
    Pose velocity{glm::mat3(0)};  ///< Maps a point to the solid's velocity at that point.
    const TriangleTree* triangles =
        nullptr;  ///< Only for a mesh, whose `axes` keep their scale and whose `center` is its origin.
};

}  // namespace mote::detail
