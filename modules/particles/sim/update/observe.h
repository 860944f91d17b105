#pragma once

#include "workspace.h"

namespace mote::detail {

/// A block as it was at the start of the tick. The arrays are null unless a sub-emitter listens for births or is
/// attached.
struct TickStart {
    Numbers dt{};
    VectorArray position{};
    VectorArray velocity{};
    float* age = nullptr;
};

/// Turns what has just happened in the workspace's block into triggers for sub-emitters and events for the game.
void observeBlock(BlockContext& context, Workspace& workspace, const TickInfo& tick, const TickStart& start);

}  // namespace mote::detail
