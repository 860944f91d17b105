#pragma once

#include "workspace.h"

/// Takes one block of particles through the affectors and the move.
namespace mote::detail {

/// Runs the affectors' `init` hooks on a block of newborn particles.
void initBlock(BlockContext& context, const EmitterProgram& program, Numbers dt);

/// Takes the workspace's block through `dt` seconds that end with the tick. Marks the dead, and notes triggers and
/// events. `context` is that block, opened.
void advanceBlock(BlockContext& context, Workspace& workspace, const TickInfo& tick, Numbers dt);

}  // namespace mote::detail
