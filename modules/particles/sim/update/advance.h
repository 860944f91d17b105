#pragma once

#include "workspace.h"

namespace mote::detail {

/// Works out `emitter.linear` for this tick, if the emitter has one and it isn't known.
void foldLinearMotion(Workspace& workspace, const TickInfo& tick, const Task& task);

/// Takes the particles in `slots` through a whole tick, and marks the dead. `slots` begins at a block.
void advanceParticles(Workspace& workspace, const TickInfo& tick, const Task& task, Slice slots);

/// Runs the affectors' `init` hooks on a block of newborn particles.
void initBlock(BlockContext& context, const Emitter& emitter, Numbers dt);

/// Takes one block through `dt` seconds that end with the tick, and notes its triggers and events.
void advanceBlock(BlockContext& context, Workspace& workspace, const TickInfo& tick, const Task& task, Numbers dt);

}  // namespace mote::detail
