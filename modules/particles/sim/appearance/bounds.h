#pragma once

#include "appearance.h"

namespace mote::detail {

inline void include(std::optional<Box>& box, glm::vec3 min, glm::vec3 max) {
    box = box ? Box{glm::min(box->min, min), glm::max(box->max, max)} : Box{min, max};
}

/// Widens `box` to hold `inner`, which is along the axes of `pose`.
void include(std::optional<Box>& box, const Box& inner, const Pose& pose);

/// Widens `box` to hold the emitter's quads or meshes, turned any way, and its trails.
void includeDrawn(std::optional<Box>& box, Workspace& workspace, const Surroundings& surroundings,
                  const Instance& instance, const Emitter& emitter, const Moment& moment);

}  // namespace mote::detail
