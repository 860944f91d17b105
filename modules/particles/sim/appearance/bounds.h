#pragma once

#include "block_viewer.h"
#include "box.h"

namespace mote::detail {

/// Widens `box` to hold `inner`, which is along the axes of `pose`.
void include(std::optional<Box>& box, const Box& inner, const Pose& pose);

/// Widens `box` to hold the emitter's quads or meshes, turned any way, and its trails.
void includeDrawn(std::optional<Box>& box, Workspace& workspace, const Surroundings& surroundings, Instance& instance,
                  Emitter& emitter, const Moment& moment);

}  // namespace mote::detail
