#pragma once

#include <mote/affectors.h>

namespace mote::detail {

inline void describeSpace(Fields& fields, Space& space) {
    fields.add("space", space)
        .help("What the affector's points and directions are measured in: the world, or the emitter.");
}

inline void describeAxis(Fields& fields, Value<glm::vec3>& center, Value<glm::vec3>& axis) {
    fields.add("center", center).point().unit("m").help("A point on the axis.");
    fields.add("axis", axis).help("The direction of the axis. Seen from its tip, particles go counter-clockwise.");
    fields.require(axis != Value<glm::vec3>(glm::vec3(0)), "axis", "'axis' can't be [0, 0, 0]");
}

}  // namespace mote::detail
