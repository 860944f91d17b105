#pragma once

#include "spawn.h"

/// A block's kernels cost about the same for one particle as for a vector of them. So small instances of one emitter
/// share a block for their births, which come out with the same bits as they would alone.
namespace mote::detail {

bool mayJoinBatch(const Births& births, const TickInfo& tick);

/// Whether all that the kernels take as given for a whole block is the same for both.
bool areAlike(const Births& a, const Births& b);

/// Takes them to the end of the tick, and into the slots that have been made for them. They are at most a block.
void addBatch(Workspace& workspace, const TickInfo& tick, std::span<const Births* const> batch,
              std::span<const Run> runs);

}  // namespace mote::detail
