#pragma once

#include "spawn.h"

/// A block's kernels cost about the same for one particle as for a vector of them. So small instances of one emitter
/// share a block for their births, which come out with the same bits as they would alone.
namespace mote::detail {

bool mayJoinBatch(const SpawnRequest& request, const TickInfo& tick);

/// Whether all that the kernels take as given for a whole block is the same for both.
bool areAlike(const SpawnRequest& a, const SpawnRequest& b);

/// Takes them to the end of the tick, and into the slots that have been made for them. They are at most a block.
void addBatch(Workspace& workspace, const TickInfo& tick, std::span<const SpawnRequest* const> batch,
              std::span<const SpawnBatch> batches);

}  // namespace mote::detail
