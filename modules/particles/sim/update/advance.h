#pragma once

#include "trails.h"
#include "workspace.h"

/// Takes one block of particles through the affectors and the move.
namespace mote::detail {

/// The recorder for member `n` of a block whose particles are in `channels`.
inline TrailRecorder trailRecorderFor(const InstanceBlock& block, std::size_t n, const ChannelTable& channels) {
    const InstanceBlock::Member& member = block.members()[n];
    return {*member.task->emitter, member.firstSlot, channels.from(block.instances()[n].begin), *member.trails};
}

/// Runs the affectors' `init` hooks on a block of newborn particles.
void initBlock(BlockContext& context, const EmitterProgram& program, Numbers dt);

/// Takes the workspace's block through `dt` seconds that end with the tick. Marks the dead, records trails, and notes
/// triggers and events. `context` must come from that block's `open`.
void advanceBlock(BlockContext& context, Workspace& workspace, const TickInfo& tick, Numbers dt);

}  // namespace mote::detail
